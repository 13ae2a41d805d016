/** The page that opens after installing. With the engine, it shows Klausel at work on the demo shop's terms. */

import { createOwnPasteBox } from "../paste/box.js";
import { hasEngine } from "../shared/engine.js";
import { t, translateDocument } from "../shared/i18n.js";
import { watchConnection } from "../view/connection.js";
import { byId } from "../view/dom.js";

translateDocument();
watchConnection(byId("connection", HTMLElement));
if (hasEngine()) {
  const [example, box] = [byId("example", HTMLElement), await createOwnPasteBox()];
  const terms = fetch(`demo/${t("demoTerms")}`).then((response) => response.blob());
  box.show(terms.then((content) => [new File([content], t("demoName"))]));
  example.append(box.result);
  example.hidden = false;
}
