/** What a review found, as a sentence and as marks on the game's moves. */

import { counted } from "../components/wording.js";
import { againstPar } from "../game/summary.js";
import { describeMove } from "../table/words.js";

/**
 * A review as the API gives it.
 * @typedef {object} Review
 * @property {"won" | "lost" | "winnable" | "unwinnable_deal" | "unknown"} outcome
 * @property {string[]} moves
 * @property {number | null} par
 * @property {number | null} last_winnable
 * @property {number | null} first_lost
 * @property {number | null} losing_move
 * @property {string[]} winning_line
 */

/**
 * @param {Review} review @param {import("../rules/variant.js").Variant} variant
 * @returns {{text: string, marks: import("./viewer.js").Mark[]}}
 */
export function findings({ outcome, moves, par, losing_move, winning_line, ...review }, variant) {
  const safe = review.last_winnable ?? 0;
  const better = winning_line.length ? describeMove(winning_line[0], variant) : "";
  if (outcome === "won") {
    return {
      text: `Won in ${counted(moves.length, "move")}. ${againstPar(moves.length, par)}`,
      marks: [],
    };
  }
  if (outcome === "unwinnable_deal") {
    return { text: "No move was to blame: this deal could never be won.", marks: [] };
  }
  if (outcome === "winnable") {
    return { text: `This game could still be won. The next move: ${better}.`, marks: [] };
  }
  if (losing_move !== null) {
    const text = `Move ${safe + 1} lost the game: ${describeMove(moves[safe], variant)}. The way to win: ${better}.`;
    return { text, marks: [{ kind: "losing", from: safe, to: safe + 1 }] };
  }
  const end = review.first_lost ?? moves.length;
  const known =
    review.last_winnable === null ? "" : `It could be won after ${counted(safe, "move")}. `;
  const rest =
    outcome === "lost"
      ? `It was lost by move ${end}; the solver could not decide the moves before that.`
      : "The solver could not decide the rest of this game.";
  return { text: known + rest, marks: [{ kind: "undecided", from: safe, to: end }] };
}
