/** When the pad wants something read before it takes the next tap. */

import { hasExtras } from "./draft.js";
import { progress, scored } from "./match.js";
import { newsOf, noteAllSeen, noteSeen } from "./news.js";

/** @import { Pad } from "./pad.js" */

// A deal takes longer than this, so a tap within it may well be for the hand just entered.
const NEWS_MS = 60_000;
// Longer than a slow double tap.
export const PAUSE_MS = 1500;

export class Attention {
  /** @param {Pad} pad */
  constructor(pad) {
    this.pad = pad;
    this.heard = { told: "", at: 0 };
    this.question = "";
    this.isPaused = false;
    this.timer = 0;
  }

  /** Before each drawing. */
  update() {
    this.pad.news = this.freshNews();
    const question = this.questionShown();
    if (question === this.question) return;
    Object.assign(this, { question, isPaused: question !== "" });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isPaused = false;
      this.pad.redraw(true);
    }, PAUSE_MS);
  }

  /** News goes by itself, unless it bears on something that this phone had begun. */
  freshNews() {
    const { pad } = this;
    const { at, store } = pad;
    if (!pad.kept.seen) store.update(noteAllSeen);
    if (!at || pad.kept.trouble || pad.edit) return null;
    const news = newsOf(pad.kept, at);
    const told = news?.told ?? "";
    if (told !== this.heard.told) this.heard = { told, at: Date.now() };
    if (!news || news.stranded) return news;
    if (pad.isLocked) return null;
    const isBegun = news.lostTaps || hasExtras(pad.draft.extras) || pad.panel;
    if (isBegun || Date.now() - this.heard.at < NEWS_MS) return news;
    store.update((kept) => noteSeen(kept, at));
    return null;
  }

  /** Names the question, if there is one whose buttons settle something and may be under a finger. */
  questionShown() {
    const { at, kept, edit, panel, news, isLocked } = this.pad;
    if (panel === "dispute" || panel === "report") return panel;
    if (edit || panel) return "";
    if (kept.trouble) return kept.trouble.id;
    if (news?.stranded) return "stranded";
    if (isLocked) return "";
    const game = at && this.pad.game;
    const { won, done } = progress(kept);
    const result = game && scored(kept.card, game);
    if (!done && !result?.winners.length) return "";
    // Until the match is over, another table's games are no part of the question.
    return JSON.stringify([at, done && won, result?.totals]);
  }
}
