import { byId, fill, focusFirst } from "../dom.js";
import "../offline.js";
import { Leftovers } from "./leftovers.js";
import { Pad } from "./pad.js";
import { Store } from "./store.js";
import { onEveryChance, Sync } from "./sync.js";
import { board, status } from "./views/board.js";
import { entry, tools } from "./views/entry.js";
import { games, hands } from "./views/hands.js";

const store = Store.open(JSON.parse(byId("setup").textContent ?? ""));
const gamePad = await import(`./games/${store.read().card.pad}.js`);
const refresh = () => draw(true);
const sync = new Sync(store, refresh);
const leftovers = new Leftovers(store.read().token, refresh, store);
const pad = new Pad(store, sync, gamePad, draw);

function draw(onlyIfChanged = false) {
  const hadFocus = document.activeElement !== document.body;
  pad.catchUp();
  byId("entering").setAttribute("aria-disabled", String(pad.isResting));
  fill(byId("status"), status(pad, leftovers.links()), true);
  for (const [id, view] of Object.entries({ board, entry, tools, games, hands })) {
    fill(byId(id), view(pad), onlyIfChanged);
  }
  if (hadFocus && document.activeElement === document.body) focusFirst(byId("entering"));
}

/** @param {Event} event */
function ignoreWhileResting(event) {
  if (!pad.isResting) return;
  event.preventDefault();
  event.stopPropagation();
}

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

draw();
stayAwake();
onEveryChance(() => {
  sync.send();
  leftovers.send();
  if (!document.hidden) sync.poll();
});
setInterval(() => pad.at && pad.secondsLeft !== null && refresh(), 1000);
addEventListener("storage", refresh);
document.addEventListener("visibilitychange", stayAwake);
// Disabling the buttons instead would throw a keyboard out of them after every hand.
byId("entering").addEventListener("click", ignoreWhileResting, { capture: true });
