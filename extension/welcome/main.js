/** The page that opens after installing. */

import { translateDocument } from "../shared/i18n.js";
import { watchConnection } from "../view/connection.js";
import { byId } from "../view/dom.js";

translateDocument();
watchConnection(byId("connection", HTMLElement));
