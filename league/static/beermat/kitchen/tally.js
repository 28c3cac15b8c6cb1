/** Every finished game on this phone, and what they add up to. */

import { button, figure, h } from "../dom.js";
import { resultOf } from "./games.js";

/** @import { Kept } from "../pad/types.js" */
/** @typedef {{id?: string, day: string, game: string, sides: string[], winners: number[], chips: number[] | null}} Result */

// The name and the shape outlive releases.
const KEY = "beermat.kitchen";

/** @type {Result[]} All there is, in a browser that won't store. */
let known = [];

function results() {
  try {
    known = JSON.parse(localStorage.getItem(KEY) ?? "null")?.results ?? known;
  } catch {
    // The pad's own line says that nothing is being kept.
  }
  return known;
}

/** @param {Result[]} all */
function keep(all) {
  known = all;
  try {
    localStorage.setItem(KEY, JSON.stringify({ results: all }));
  } catch {
    // As above.
  }
}

/** The evening goes on until five in the morning. */
function thisEvening() {
  return new Date(Date.now() - 5 * 3_600_000).toDateString();
}

/**
 * Count a game that has ended, or stop counting one that Undo has opened again.
 * @param {Kept} kept
 */
export function note(kept) {
  const { winners, totals } = resultOf(kept);
  const { game, sides, unit } = kept.card;
  const before = results().find(({ id }) => id === kept.playing);
  const others = known.filter((each) => each !== before);
  const day = before?.day ?? thisEvening();
  const result = {
    id: kept.playing,
    day,
    game,
    sides,
    winners,
    chips: unit === "chips" ? (totals ?? null) : null,
  };
  keep(winners.length ? [...others, result] : others);
}

/** The latest first. */
export function rememberedSides() {
  return [
    ...new Set(
      results()
        .flatMap(({ sides }) => sides)
        .reverse(),
    ),
  ];
}

/**
 * @param {Kept} kept
 * @param {string} name Of the game.
 * @param {() => void} onChange
 */
export function tally({ card }, name, onChange) {
  const own = results().filter(({ game }) => game === card.game);
  if (!own.length) return null;
  const hasChips = card.unit === "chips";
  const sides = [...new Set([...card.sides, ...own.flatMap(({ sides }) => sides)])];
  const rows = sides.map((side) => {
    const theirs = own.filter(({ sides }) => sides.includes(side));
    const won = theirs.filter(({ sides, winners }) => winners.includes(sides.indexOf(side)));
    const chips = theirs.reduce(
      (sum, each) => sum + (each.chips?.[each.sides.indexOf(side)] ?? 0),
      0,
    );
    const tonight = won.filter(({ day }) => day === thisEvening()).length;
    const cells = [
      tonight,
      `${won.length} of ${theirs.length}`,
      ...(hasChips ? [figure(chips)] : []),
    ];
    return h(
      "tr",
      {},
      h("th.name", { scope: "row" }, side),
      cells.map((each) => h("td", {}, each)),
    );
  });
  const forget = () => {
    keep(results().filter(({ game }) => game !== card.game));
    onChange();
  };
  const headings = ["Tonight", "In all", ...(hasChips ? ["Chips"] : [])];
  return h(
    "div.card",
    {},
    h("h2", {}, `Games of ${name} won`),
    h(
      "table.tally",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("td"),
          headings.map((each) => h("th", { scope: "col" }, each)),
        ),
      ),
      h("tbody", {}, rows),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Start the tally afresh"),
      button(`Forget all ${own.length}`, forget, { style: "danger" }),
    ),
  );
}
