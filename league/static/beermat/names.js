/** Sides as people type them: one to a line, with partners joined by "&". */

/** @param {string} side */
export function playersIn(side) {
  return side
    .split(/[&/+]|\sand\s/)
    .map((each) => each.trim())
    .filter(Boolean);
}

/**
 * On a line of its own, unless the last ends with "&".
 * @param {HTMLTextAreaElement} box
 * @param {string} name
 */
export function addName(box, name) {
  const typed = box.value.trimEnd();
  box.value = typed ? `${typed}${typed.endsWith("&") ? " " : "\n"}${name}` : name;
  box.dispatchEvent(new Event("input"));
}
