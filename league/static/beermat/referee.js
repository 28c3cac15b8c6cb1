/** The referee's page: tap the cards, and the server says what the rules make of them. */

import { button, byId, fill, h } from "./dom.js";

/** @typedef {{code: string, suit: string, name: string, symbol: string, red: boolean}} Card */
/** @typedef {"trick" | "holding" | "turned"} Pile */

/** @type {{api: string, game: string, asks: Record<string, any>, rules: Record<string, any>, suits: {code: string, name: string, symbol: string}[], deck: Card[]}} */
const setup = JSON.parse(byId("setup").textContent ?? "");
const { asks } = setup;
const ROOM = { trick: asks.most_in_trick, holding: asks.most_held, turned: 1 };
const TITLES = { trick: "On the table", holding: "In the hand", turned: "Turned up" };

/** @type {Record<Pile, Card[]>} */
const piles = { trick: [], holding: [], turned: [] };
/** @type {Record<string, boolean>} */
const flags = { must_trump: setup.rules.must_trump };
const chosen = { trump: "", suit: setup.suits[0].code, pile: /** @type {Pile} */ ("trick") };
/** @type {any} */
let answer = null;
let asked = 0;

async function ask() {
  const turn = ++asked;
  const { must_trump, ...others } = flags;
  const codes = (/** @type {Pile} */ pile) => piles[pile].map((card) => card.code);
  const question = {
    ...others,
    game: setup.game,
    rules: { ...setup.rules, must_trump },
    trump: chosen.trump || null,
    turned: codes("turned")[0] ?? null,
    trick: codes("trick"),
    holding: codes("holding"),
  };
  answer = null;
  draw();
  if ((asks.trump && !chosen.trump) || !Object.values(piles).flat().length) return;
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(setup.api, { method: "POST", headers, body: JSON.stringify(question) })
    .then((response) => response.json())
    .catch(() => ({
      problems: [{ message: "The referee needs a signal. The card order is below." }],
    }));
  if (turn !== asked) return;
  answer = reply;
  draw();
}

/** @param {Card} card */
function add(card) {
  if (chosen.pile === "turned" && card.suit) chosen.trump = card.suit;
  piles[chosen.pile] = [...piles[chosen.pile].slice(0, ROOM[chosen.pile] - 1), card];
  ask();
  // On a phone the answer is under the cards, and there is room for both only from here down.
  const isStacked = byId("answer").offsetTop > byId("question").offsetTop;
  if (isStacked) byId("piles").scrollIntoView();
}

function startAgain() {
  Object.assign(piles, { trick: [], holding: [], turned: [] });
  Object.assign(chosen, { trump: "", pile: "trick" });
  for (const name of Object.keys(flags)) if (name !== "must_trump") flags[name] = false;
  ask();
  scrollTo(0, 0);
}

/**
 * @param {Pile} name
 * @param {Card} card
 * @param {number} index
 */
function played(name, card, index) {
  const verdicts = {
    trick: answer?.winning === index && "Winning",
    holding: answer?.legal && (answer.legal.includes(card.code) ? "May play" : "May not"),
    turned: "",
  };
  const remove = () => {
    piles[name].splice(index, 1);
    ask();
  };
  const verdict = verdicts[name] || "";
  const style = `playing-card${card.red ? ".red" : ""}${verdict && verdict !== "May not" ? ".lit" : ""}`;
  const label = `${card.name}${verdict && `: ${verdict}`}. Take it away`;
  return button([card.symbol, h("small", {}, verdict)], remove, { style, "aria-label": label });
}

/**
 * @param {string} name
 * @param {string} label
 */
function flag(name, label) {
  const onchange = () => {
    flags[name] = !flags[name];
    ask();
  };
  return h(
    "label.check",
    {},
    h("input", { type: "checkbox", checked: flags[name] ?? false, onchange }),
    label,
  );
}

/**
 * @param {"trump" | "suit"} what
 * @param {() => void} then
 */
function suits(what, then) {
  const each = setup.suits.map(({ code, name, symbol }) => {
    const choose = () => {
      chosen[what] = code;
      then();
    };
    const label = what === "trump" ? `${name} are trumps` : `Show the ${name}`;
    return button(symbol, choose, {
      style: "plain.suit",
      pressed: chosen[what] === code,
      "aria-label": label,
    });
  });
  return h("p.actions.fill", {}, each);
}

function draw() {
  const names = /** @type {Pile[]} */ (
    asks.robbing ? ["trick", "holding", "turned"] : ["trick", "holding"]
  );
  const used = Object.values(piles).flat();
  const target = (/** @type {Pile} */ pile) => {
    const choose = () => {
      chosen.pile = pile;
      draw();
    };
    return button(TITLES[pile], choose, { style: "plain", pressed: chosen.pile === pile });
  };
  const pick = (/** @type {Card} */ card) =>
    button(card.symbol, () => add(card), {
      style: card.red ? "playing-card.red" : "playing-card",
      disabled: used.includes(card),
      "aria-label": card.name,
    });
  const question = [
    asks.trump && [h("h2.eyebrow", {}, "Trumps"), suits("trump", ask)],
    h("h2.eyebrow", {}, "Add a card"),
    h("p.actions.fill", { id: "piles" }, names.map(target)),
    suits("suit", draw),
    // A joker has no suit, and is shown with each.
    h("div.keys", {}, setup.deck.filter(({ suit }) => !suit || suit === chosen.suit).map(pick)),
  ];
  const circumstances = [
    asks.spades_broken && flag("spades_broken", "Spades have been broken"),
    asks.robbing && flag("silent_ace", "The ace of trumps was kept in silence"),
    asks.robbing && flag("dealer", "This hand is the dealer's"),
    "must_trump" in setup.rules && flag("must_trump", "A player who can't follow must trump"),
  ];
  // An answer may arrive while a finger is on the next card.
  fill(byId("question"), question, true);
  fill(byId("circumstances"), circumstances, true);
  const waiting =
    asks.trump && !chosen.trump
      ? "Tap the trump suit first."
      : !used.length && "Tap the cards in the order played.";
  fill(byId("answer"), [
    used.length > 0 && button("Start again", startAgain, { style: "plain.again" }),
    h(
      "div.piles",
      {},
      names
        .filter((name) => piles[name].length)
        .map((name) =>
          h(
            "div",
            {},
            h("h2.eyebrow", {}, TITLES[name]),
            h(
              "p.actions",
              {},
              piles[name].map((card, at) => played(name, card, at)),
            ),
          ),
        ),
    ),
    waiting && h("p", {}, waiting),
    answer?.problems?.map((/** @type {{message: string}} */ each) =>
      h("p.problem", {}, each.message),
    ),
    answer?.reasons?.map((/** @type {string} */ reason) => h("p", {}, reason)),
  ]);
}

draw();
// An installed pad has no browser bar, and its private address must not be passed here.
document.getElementById("back")?.addEventListener("click", () => history.back());
