/** Shows the TV's slides in turn, each as large as fits. Without scripts they are one long page. */

import "./clock.js";
import "./live.js";
import "./wake_lock.js";

const SLIDE_MS = 12_000;
const LARGEST_EM = 2.4;
const SMALLEST_EM = 0.4;
const STEP = 0.94;
let turn = 0;

/** @param {HTMLElement | null} fill */
function fit(fill) {
  if (!fill || getComputedStyle(fill).overflowY !== "hidden" || fill.querySelector(".bracket"))
    return;
  for (let size = LARGEST_EM; size > SMALLEST_EM; size *= STEP) {
    fill.style.fontSize = `${size}em`;
    if (fill.scrollHeight <= fill.clientHeight && fill.scrollWidth <= fill.clientWidth) return;
  }
}

function show() {
  const slides = [...document.querySelectorAll(".slide")];
  for (const [index, slide] of slides.entries()) {
    slide.classList.toggle("showing", index === turn % slides.length);
  }
  fit(document.querySelector(".showing .fill"));
}

document.body.classList.add("paging");
show();
document.addEventListener("live", show);
addEventListener("resize", show);
setInterval(() => {
  turn += 1;
  show();
}, SLIDE_MS);
