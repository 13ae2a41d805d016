/** What the toolbar button opens on a page that the extension has to leave alone. */

import { translateDocument } from "../shared/i18n.js";

translateDocument();
