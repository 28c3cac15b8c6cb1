/** Follows a job's progress, and goes wherever its end leads. */

import { byId } from "./dom.js";

const EVERY_MS = 700;

async function look() {
  try {
    const response = await fetch(`${location.pathname}?progress`);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("#job[data-running]");
    if (!fresh && response.status < 500) return location.reload();
    if (fresh && fresh.innerHTML !== byId("job").innerHTML) byId("job").replaceWith(fresh);
  } catch {
    // With no signal the job goes on, and the next look finds it.
  }
  setTimeout(look, EVERY_MS);
}

if (byId("job").hasAttribute("data-running")) setTimeout(look, EVERY_MS);
