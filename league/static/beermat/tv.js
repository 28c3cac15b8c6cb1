/** Shows the TV's slides in turn. Without scripts they are one long page. */

import "./clock.js";
import "./live.js";
import "./wake_lock.js";

const SLIDE_MS = 12_000;
let turn = 0;

function show() {
  const slides = [...document.querySelectorAll(".slide")];
  for (const [index, slide] of slides.entries()) {
    slide.classList.toggle("showing", index === turn % slides.length);
  }
}

document.body.classList.add("paging");
show();
document.addEventListener("live", show);
setInterval(() => {
  turn += 1;
  show();
}, SLIDE_MS);
