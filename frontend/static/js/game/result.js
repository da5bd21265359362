/** The result card: how the game went, where it ranks, and words to share. */

/** @import { Setup } from "./mount.js" */
/** @import { Session } from "../saving/session.js" */
import { ApiError, currentPlayer, get, request, setPlayer } from "../api.js";
import { mountBoard } from "../components/board.js";
import { copyButton } from "../components/copy.js";
import { duration } from "../components/wording.js";
import { part } from "../pages/page-data.js";
import { cardsHome } from "../rules/position.js";
import { dialog, field, onPress } from "./controls.js";
import { againstPar, shareText } from "./summary.js";

export class ResultCard {
  /** @type {{refresh: () => void, stop: () => void} | null} */
  #board = null;

  /** @param {Session} session @param {Setup} setup */
  constructor(session, setup) {
    this.session = session;
    this.setup = setup;
    this.box = dialog("result");
    part("result-copy").append(copyButton(field("result-share")));
    onPress("show-result", () => this.show());
    part("name-form").addEventListener("submit", (event) => this.#rename(event));
    session.addEventListener("change", () => session.over || this.box.close());
    session.addEventListener("upload", () => this.box.open && this.#fill());
    session.addEventListener("result", () => this.box.open && this.show());
    this.box.addEventListener("close", () => this.#hideBoard());
  }

  show() {
    if (!this.session.over) return;
    this.#fill();
    if (!this.box.open) this.box.showModal();
    if (!this.session.record?.result) return;
    this.#showBoard();
    this.#fetchStanding();
  }

  /** The page's own figures stand in until the server's arrive. */
  #fill() {
    const { game, record, elapsed } = this.session;
    const result = record?.result;
    const untimed = result ? result.seconds === null : record?.untimed;
    const summary = {
      won: result?.won ?? game.won,
      moves: result?.move_count ?? game.moves.length,
      time: untimed ? null : duration(result ? result.seconds : elapsed / 1000),
      home: cardsHome(game.position),
      par: this.setup.par ?? null,
      assisted: Boolean(result?.assisted),
    };
    part("result-title").textContent = summary.won ? "You won!" : "Game over";
    part("result-verdict").textContent = verdict(summary);
    part("result-score").textContent = String(result?.score ?? game.position.score);
    part("result-moves").textContent = String(summary.moves);
    part("result-par").textContent = String(summary.par ?? "–");
    part("result-time").textContent = summary.time ?? "–";
    part("result-rank").textContent = result?.rank ? `#${result.rank}` : "–";
    part("result-status").textContent = this.#status();
    part("result-review").hidden = !result;
    part("result-review").setAttribute("href", `/replay/${result?.id}/?review`);
    part("name-form").hidden = !result || !currentPlayer()?.guest;
    field("guest-name").placeholder = currentPlayer()?.name ?? "";
    const url = new URL(this.setup.challenge?.url ?? location.pathname, location.href).href;
    field("result-share").value = shareText(part("game").dataset.name ?? "", summary, url);
  }

  #status() {
    const { record, trouble } = this.session;
    const result = record?.result;
    if (trouble?.retryable) return "Kept on this device. It will be sent when you are back online.";
    if (trouble) return `The server refused this result: ${trouble.message}`;
    if (!result) return "Sending your result…";
    const notes = [
      result.late && "Finished after the close, so it ranks only on the deal’s own board.",
      result.assisted && "Marked as assisted.",
      result.seconds === null && "Untimed, because the server did not see it begin.",
      result.try_number > 1 && `Try ${result.try_number}.`,
    ];
    return notes.filter(Boolean).join(" ");
  }

  /** Rank and streak change after a game, so they are read afresh. Offline, the old ones stay. */
  async #fetchStanding() {
    const result = this.session.record?.result;
    try {
      const [{ rank }, profile] = await Promise.all([
        get(`attempts/${result?.id}/`),
        get(`players/${result?.player.id}/`),
      ]);
      part("result-rank").textContent = rank ? `#${rank}` : "–";
      part("result-streak").textContent = String(profile.current_streak);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
  }

  /** A wide screen has the board beside the table already. */
  #showBoard() {
    this.#hideBoard();
    if (part("side").offsetWidth > 0) return;
    const path = `${this.session.path}/leaderboard/`;
    this.#board = mountBoard(part("result-board"), { path, compact: true });
  }

  #hideBoard() {
    this.#board?.stop();
    this.#board = null;
    part("result-board").replaceChildren();
  }

  /** @param {Event} event */
  async #rename(event) {
    event.preventDefault();
    try {
      const { data } = await request("PATCH", "me/", { body: { name: field("guest-name").value } });
      setPlayer(data);
      part("name-status").textContent = `You are on the board as ${data.name}.`;
      this.session.dispatchEvent(new Event("result"));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      part("name-status").textContent = error.message;
    }
  }
}

/** @param {import("./summary.js").Summary} summary */
function verdict({ won, moves, par, home }) {
  if (!won) return `${home} of 52 cards home.`;
  if (par === null) return "All 52 cards are home.";
  return againstPar(moves, par);
}
