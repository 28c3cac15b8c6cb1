/** Puts a chosen player's name in the list of who is playing. */

import { byId } from "./dom.js";
import { addName } from "./names.js";

const choice = /** @type {HTMLSelectElement} */ (byId("own-players"));
choice.parentElement?.removeAttribute("hidden");
choice.addEventListener("change", () => {
  addName(/** @type {HTMLTextAreaElement} */ (byId("id_names")), choice.value);
  choice.value = "";
});
