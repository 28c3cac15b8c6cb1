/** Counts down any `<time data-countdown>`. Without scripts, it shows when time will be up. */

import { minutesAndSeconds } from "./dom.js";

function tick() {
  for (const clock of document.querySelectorAll("time[data-countdown]")) {
    const seconds = Math.ceil(
      (Date.parse(clock.getAttribute("datetime") ?? "") - Date.now()) / 1000,
    );
    clock.textContent = seconds > 0 ? `${minutesAndSeconds(seconds)} left` : "Time is up";
  }
}

tick();
setInterval(tick, 1000);
document.addEventListener("live", tick);
