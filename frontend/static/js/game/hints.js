/** The Hint button: the next move of a win, shown on the cards, or the way back to one. */

import { counted } from "../components/wording.js";
import { part } from "../pages/page-data.js";
/** @import { Table } from "../table/table.js" */
/** @import { Session } from "../saving/session.js" */
import { UNDO } from "../rules/cards.js";
import { describeMove } from "../table/words.js";
import { onPress } from "./controls.js";
import { consult } from "./help.js";
import { say, sayWhy } from "./messages.js";

const SLOW_MS = 500;

/** @param {Session} session @param {Table} table @param {(what: string) => Promise<boolean>} gate */
export function mountHints(session, table, gate) {
  /** The log for which a hint is on its way. @type {string | null} */
  let asking = null;

  async function hint() {
    if (!(await gate("a hint"))) return;
    const moves = session.game.moves.join(" ");
    if (asking === moves) return;
    asking = moves;
    const unmoved = () => session.game.moves.join(" ") === moves;
    const slow = setTimeout(() => unmoved() && say("Looking for a way to win…"), SLOW_MS);
    part("hint").ariaBusy = "true";
    try {
      const path = `deals/${session.variant}/${session.deal}/hint/`;
      const answer = await consult(path, { moves }, unmoved);
      if (unmoved()) show(answer);
    } catch (error) {
      sayWhy(error);
    } finally {
      clearTimeout(slow);
      part("hint").ariaBusy = "false";
      if (asking === moves) asking = null;
    }
  }

  /** @param {{verdict: string, move: string | null, undo: number | null} | null} answer */
  function show(answer) {
    if (!answer) {
      say("The solver is busy. Ask again in a moment.");
    } else if (answer.move) {
      table.point(answer.move);
      say(`Hint: ${describeMove(answer.move, session.game.variant)}.`);
    } else if (answer.verdict !== "unwinnable") {
      say("The solver could not tell whether this position can be won.");
    } else if (answer.undo) {
      const undos = Array(answer.undo).fill(UNDO);
      say("This position is lost, but an earlier one can be won.", {
        label: `Undo ${counted(undos.length, "move")}`,
        run() {
          session.play(undos);
          say("From here the game can be won.");
          table.focus(); // the button that had the keyboard has gone
        },
      });
    } else {
      say("This position is lost, and no earlier one is known to be winnable.");
    }
  }

  onPress("hint", hint);
}
