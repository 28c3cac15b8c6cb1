/** What is always in view: the totals, the bags or the pool, the deal, the clock, the queue. */

import { figure, h, minutesAndSeconds } from "../../dom.js";
import { scored, waiting } from "../match.js";
import { waitsForEarlierGame } from "../queue.js";

/** @import { Pad } from "../pad.js" */

/**
 * The deal goes to the left: each side's first player in turn, then each side's second.
 * @param {Pad} pad
 * @param {number} seat
 */
export function seatName(pad, seat) {
  const { sides, tables } = pad.kept.card;
  const side = seat % sides.length;
  const named = tables[pad.game.table - 1].players[side];
  const turn = Math.floor(seat / sides.length);
  if (named.length) return named[turn % named.length];
  const perSide = pad.kept.card.dealers / sides.length;
  return perSide > 1 ? `${sides[side]}, player ${(turn % perSide) + 1}` : sides[side];
}

/** @param {Pad} pad */
export function board(pad) {
  if (!pad.at) return null;
  const { game } = pad;
  const { card } = pad.kept;
  const { state, totals, winners } = scored(card, game);
  const beside = { state, rules: game.rules, open: game.open_hand };
  const isOver = winners.length > 0;
  return [
    h(
      `ul.totals.of-${card.sides.length}`,
      { "aria-label": `Totals, in ${card.unit}` },
      card.sides.map((name, side) =>
        h(
          winners.includes(side) ? "li.won" : "li",
          {},
          h("span.name", {}, name),
          h("strong", {}, totals ? figure(totals[side]) : "–"),
          h(
            "small",
            {},
            winners.includes(side) ? "Won" : !game.report && pad.gamePad.beside?.(beside, side),
          ),
        ),
      ),
    ),
    h(
      "p.facts",
      {},
      state.pool !== undefined && !game.report && h("span", {}, "Pool ", h("b", {}, state.pool)),
      !isOver &&
        h("span", {}, h("b", {}, seatName(pad, game.first_dealer + state.dealt)), " deals"),
      !isOver && game.rules.target && h("span", {}, `To ${game.rules.target}`),
      !isOver && pad.secondsLeft !== null && clock(pad.secondsLeft),
    ),
  ];
}

/** @param {number} seconds */
function clock(seconds) {
  return h(
    "span",
    { role: "timer" },
    h("b", {}, seconds ? minutesAndSeconds(seconds) : "Time is up"),
  );
}

/**
 * @param {Pad} pad
 * @param {HTMLElement[]} elsewhere Links to other matches with hands on this phone.
 */
export function status(pad, elsewhere) {
  const count = waiting(pad.kept);
  const said = count ? `${count} waiting to send.` : elsewhere.length ? "" : "✓ All sent.";
  return h(
    count || elsewhere.length ? "p.sending.waits" : "p.sending",
    {},
    h("b", {}, said),
    ` ${pad.sync.obstacle} `,
    count > 0 && waitsForEarlierGame(pad.kept) && "An earlier game must be finished first. ",
    !pad.store.isSafe && "This browser won't store hands, so keep the page open. ",
    elsewhere,
  );
}
