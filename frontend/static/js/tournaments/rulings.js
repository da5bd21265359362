/** The log of what the organiser has changed and ruled. */

/** @import { Player } from "../api.js" */
/** @import { Referee } from "./referee.js" */
import { el } from "../dom.js";
import { part } from "../pages/page-data.js";
import { liveList } from "./live-list.js";
import { when } from "./times.js";

/**
 * @typedef {object} Ruling
 * @property {string} at
 * @property {string} kind
 * @property {"organiser" | "operator"} by
 * @property {number | null} round
 * @property {string | null} closes_at
 * @property {Player | null} player
 * @property {string} reason
 */

/** @param {Ruling} ruling @returns {(Node | string)[]} */
function sentence({ kind, round, closes_at, player }) {
  const until = closes_at && when(closes_at);
  const who = el("bdi", {}, player?.name || "A deleted player");
  /** @type {Record<string, (Node | string)[]>} */
  const sentences = {
    approved: [who, " was approved."],
    waiting: [who, " was put back on the waiting list."],
    removed: [who, " was removed."],
    voided: [who, `’s result in round ${round} was voided.`],
    restored: [who, `’s result in round ${round} was put back.`],
    round_added: [`Round ${round} was added.`],
    round_changed: [`Round ${round} was changed.`],
    round_extended: [`Round ${round} was extended to ${until}.`],
    round_cancelled: [`Round ${round} was cancelled.`],
    cancelled: ["The tournament was cancelled."],
  };
  return sentences[kind] ?? ["The tournament’s details were changed."];
}

/** @param {Ruling[]} log Newest first. @param {Referee | null} referee */
function lines(log, referee) {
  /** The results that a later ruling has settled. */
  const settled = new Set();
  return log.map((ruling) => {
    const { at, kind, by, round, player, reason } = ruling;
    const result = `${round} ${player?.id}`;
    const stands = kind === "voided" && by === "organiser" && !settled.has(result);
    settled.add(result);
    const words = el(
      "div",
      {},
      ...sentence(ruling),
      reason && el("q", { dir: "auto" }, reason),
      el("small", {}, when(at), by === "operator" && " · by the site’s operator"),
    );
    return el(
      "li",
      {},
      words,
      stands && !!round && !!player?.id && referee?.restoreButton(round, player),
    );
  });
}

/** @param {string} route The tournament's. @param {Referee | null} referee */
export function mountRulings(route, referee) {
  return liveList(part("rulings"), {
    path: () => `${route}rulings/?limit=10`,
    lines: (/** @type {Ruling[]} */ log) => lines(log, referee),
    empty: "None so far. Any change that the organiser makes is listed here.",
  });
}
