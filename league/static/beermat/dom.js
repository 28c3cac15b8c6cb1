/** @typedef {Node | string | number | false | null | undefined | unknown[]} Child */

/**
 * Make an element. Text only ever goes in as text.
 * @param {string} tag A name, with any classes: "p.note.quiet".
 * @param {Record<string, any>} [attributes] `on…` are listeners; false and null are left out.
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  for (const child of /** @type {Child[]} */ (children.flat(3))) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  return element;
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {{style?: string, pressed?: boolean, [attribute: string]: any}} [options]
 */
export function button(label, onclick, { style = "", pressed, ...attributes } = {}) {
  const state = pressed === undefined ? {} : { "aria-pressed": String(pressed) };
  const tag = style ? `button.${style}` : "button";
  return h(tag, { type: "button", onclick, ...state, ...attributes }, label);
}

/**
 * Put new content in a region, keeping the keyboard's place in it.
 * @param {Element} region
 * @param {Child} content
 * @param {boolean} [onlyIfChanged] A button that is replaced under a finger loses its tap.
 */
export function fill(region, content, onlyIfChanged = false) {
  const fresh = h("div", {}, content);
  if (onlyIfChanged && fresh.innerHTML === region.innerHTML) return;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const at = controlsOf(region).indexOf(focused);
  region.replaceChildren(...fresh.childNodes);
  if (at < 0) return;
  const controls = controlsOf(region);
  const twin = controls.find(
    (each) => each.textContent && each.textContent === focused.textContent,
  );
  (twin ?? controls[at] ?? controls[0])?.focus({ preventScroll: true });
}

/** @param {Element} region */
function controlsOf(region) {
  const found = region.querySelectorAll("button:enabled, a, input, select, summary");
  return /** @type {HTMLElement[]} */ ([...found]);
}

/** @param {Element} region */
export function focusFirst(region) {
  controlsOf(region)[0]?.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} value */
export function figure(value) {
  return String(value).replace("-", "−");
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
