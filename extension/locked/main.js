/** What the toolbar button opens on a page that the extension has to leave alone. */

import { translateDocument } from "../shared/i18n.js";
import { loadSettings } from "../shared/settings.js";
import { byId } from "../view/dom.js";

translateDocument();
byId("start", HTMLAnchorElement).href = `http://127.0.0.1:${(await loadSettings()).port}/`;
