import { byId, fill } from "../dom.js";
import "../offline.js";
import { Pad } from "./pad.js";
import { Store } from "./store.js";
import { Sync } from "./sync.js";
import { board, status } from "./views/board.js";
import { entry, tools } from "./views/entry.js";
import { games, hands } from "./views/hands.js";

const EVERY_MS = 3000;

const store = Store.open(JSON.parse(byId("setup").textContent ?? ""));
const gamePad = await import(`./games/${store.read().card.pad}.js`);
const refresh = () => draw(true);
const sync = new Sync(store, refresh);
const others = store.others().map((other) => new Sync(other, refresh));
const pad = new Pad(store, sync, gamePad, () => draw(false));

/** @param {boolean} onlyIfChanged */
function draw(onlyIfChanged) {
  store.read();
  const elsewhere = others.map((other) => other.store.read());
  fill(byId("status"), status(pad, elsewhere), true);
  for (const [id, view] of Object.entries({ board, entry, tools, games, hands })) {
    fill(byId(id), view(pad), onlyIfChanged);
  }
}

function catchUp() {
  for (const each of [sync, ...others]) each.send();
  if (!document.hidden) sync.poll();
}

function wake() {
  catchUp();
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

draw(false);
wake();
setInterval(catchUp, EVERY_MS);
setInterval(() => pad.at && pad.secondsLeft !== null && refresh(), 1000);
addEventListener("online", catchUp);
addEventListener("storage", refresh);
document.addEventListener("visibilitychange", wake);
