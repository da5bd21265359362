/** Racing a finished game: its progress replays against the player's own clock. */

/** @import { Session } from "../saving/session.js" */
import { get } from "../api.js";
import { part } from "../pages/page-data.js";
import { cardsHome } from "../rules/position.js";
import { say, sayWhy } from "./messages.js";
import { track } from "./track.js";

const TICK_MS = 250;

/** @param {Session} session @param {string} attemptId */
export async function mountGhost(session, attemptId) {
  const ghost = await get(`attempts/${encodeURIComponent(attemptId)}/ghost/`).catch(sayWhy);
  if (!ghost) return;
  if (ghost.variant !== session.variant || ghost.seed !== session.deal) {
    return say("That ghost played another deal.");
  }
  /** @type {{ms: number, cards_home: number}[]} */
  const steps = ghost.steps;
  const [mine, theirs] = [track("You"), track(`${ghost.player.name}’s ghost`)];
  part("strip").append(mine.element, theirs.element);

  function update() {
    const step = session.record && steps.findLast(({ ms }) => ms <= session.elapsed);
    mine.set(cardsHome(session.game.position));
    theirs.set(step?.cards_home ?? cardsHome(session.game.positions[0]));
  }

  session.addEventListener("change", update);
  setInterval(update, TICK_MS);
  update();
}
