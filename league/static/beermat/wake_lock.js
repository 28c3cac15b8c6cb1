/** Keeps the screen on. A browser drops the lock when the page is hidden. */

/** @type {WakeLockSentinel | undefined} */
let lock;
let isAsking = false;

async function ask() {
  if (document.hidden || isAsking || (lock && !lock.released)) return;
  isAsking = true;
  lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  isAsking = false;
}

ask();
document.addEventListener("visibilitychange", ask);
// WebKit grants it only during a tap. This hears even a tap that the pad ignores.
addEventListener("click", ask, { capture: true });
