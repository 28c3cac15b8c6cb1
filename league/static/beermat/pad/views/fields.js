/** Form controls whose values live on the pad, so that a redraw loses nothing. */

import { h } from "../../dom.js";

/** @import { Pad } from "../pad.js" */

/** @param {Pad} pad */
export function refusal(pad) {
  return pad.message && h("p.problem", { role: "alert" }, pad.message);
}

/**
 * @param {Pad} pad
 * @param {string} name
 * @param {string} label
 * @param {HTMLElement} control
 */
function bound(pad, name, label, control) {
  const input = /** @type {HTMLInputElement} */ (control);
  input.id = `pad-${name}`;
  input.value = pad.typed[name] ?? input.value;
  pad.typed[name] = input.value;
  input.addEventListener("input", () => {
    pad.typed[name] = input.value;
  });
  return h("div.field", {}, h("label", { for: input.id }, label), input);
}

/**
 * @param {Pad} pad
 * @param {string} name
 * @param {string} label
 * @param {Record<string, any>} [attributes]
 */
export function input(pad, name, label, attributes = {}) {
  return bound(pad, name, label, h("input", attributes));
}

/**
 * @param {Pad} pad
 * @param {string} name
 * @param {string} label
 * @param {string} [blank] The wording of an empty first choice.
 */
export function sideChoice(pad, name, label, blank) {
  const options = pad.kept.card.sides.map((side, value) =>
    h("option", { value: String(value) }, side),
  );
  return bound(
    pad,
    name,
    label,
    h("select", {}, blank && h("option", { value: "" }, blank), options),
  );
}

/**
 * @param {() => void} submit
 * @param {...import("../../dom.js").Child} children
 */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit }, ...children);
}
