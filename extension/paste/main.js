/** The extension's own page for pasted text and dropped files. */

import { translateDocument } from "../shared/i18n.js";
import { ask } from "../shared/messages.js";
import { byId } from "../view/dom.js";
import { createOwnPasteBox } from "./box.js";

translateDocument();
ask("taxonomy", {}); // starts the engine while the shopper looks for their file
const box = await createOwnPasteBox();
byId("masthead", HTMLElement).after(box.form, box.comparing);
document.querySelector("main")?.append(box.result);
