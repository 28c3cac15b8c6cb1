import { byId, fill, focusFirst } from "../dom.js";
import "../offline.js";
import { Attention } from "./attention.js";
import { Leftovers } from "./leftovers.js";
import { Pad } from "./pad.js";
import { Store } from "./store.js";
import { onEveryChance, Sync } from "./sync.js";
import { guardTaps } from "./taps.js";
import { board, status } from "./views/board.js";
import { entry } from "./views/entry.js";
import { games, hands } from "./views/hands.js";
import { tools } from "./views/tools.js";

const store = Store.open(JSON.parse(byId("setup").textContent ?? ""));
const gamePad = await import(`./games/${store.read().card.pad}.js`);
const refresh = () => draw(true);
const sync = new Sync(store, refresh);
const leftovers = new Leftovers(store.read().token, refresh, store);
const pad = new Pad(store, sync, gamePad, draw);
const attention = new Attention(pad);
let shown = { panel: "", alert: "" };

function draw(onlyIfChanged = false) {
  const hadFocus = document.activeElement !== document.body;
  pad.catchUp();
  attention.update();
  byId("entry").setAttribute("aria-disabled", String(attention.isPaused || pad.news !== null));
  byId("tools").setAttribute("aria-disabled", String(attention.isPaused));
  byId("entering").classList.toggle("paused", attention.isPaused);
  byId("entering").classList.toggle("has-news", pad.news !== null);
  fill(byId("status"), status(pad, leftovers.links()), true);
  for (const [id, view] of Object.entries({ board, entry, tools, games, hands })) {
    fill(byId(id), view(pad), onlyIfChanged);
  }
  if (hadFocus && document.activeElement === document.body) focusFirst(byId("entering"));
  keepInView();
}

/** A long form leaves the page scrolled, and what follows it would be off the screen. */
function keepInView() {
  const alert = byId("entry").querySelector("[role=alert]");
  const before = shown;
  shown = { panel: pad.panel, alert: alert?.textContent ?? "" };
  if (shown.panel !== before.panel && shown.panel !== "dispute") scrollTo(0, 0);
  if (shown.alert !== before.alert) alert?.scrollIntoView({ block: "center" });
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
guardTaps(pad);
