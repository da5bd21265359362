/** The challenges that a player made, joined or is asked to, and those that anyone may join. */

/** @import { Player } from "../api.js" */
/** @import { Challenge, Result } from "../components/challenge.js" */
import { currentPlayer } from "../api.js";
import {
  hasClosed,
  isMe,
  playerLabels,
  rematchButton,
  resultInWords,
} from "../components/challenge.js";
import { mountList } from "../components/list.js";
import { challengeFriend } from "../components/share.js";
import { moment, number } from "../components/wording.js";
import { el } from "../dom.js";
import { dealLabel, dealName } from "../rules/deals.js";
import { pageData, part } from "./page-data.js";

/** @typedef {Challenge & {player_count: number, leaders: (Result & {player: Player})[]}} Listed */

const PAGE = "decks=true&limit=10";

/** @type {{variants: Record<string, string>}} */
const { variants } = pageData();

/** @param {Player} player @param {string} you */
const named = (player, you) => (isMe(player) ? you : el("bdi", {}, player.name));

/** @param {Challenge} challenge */
function badge(challenge) {
  const { status, listed } = challenge;
  if (status === "pending") return el("span", { class: "badge" }, "being solved");
  if (status === "rejected") return el("span", { class: "badge error" }, "no win found");
  if (hasClosed(challenge)) return el("span", { class: "badge" }, "closed");
  return el("span", { class: "badge success" }, listed ? "open to all" : "open");
}

/** @param {Challenge} challenge */
function facts(challenge) {
  const { variant, creator, difficulty, closes_at } = challenge;
  const until = closes_at && !hasClosed(challenge) && `until ${moment(closes_at)}`;
  const text = [variants[variant], dealLabel(challenge), difficulty, until].filter(Boolean);
  const maker =
    creator && !isMe(creator) ? [" · by ", named(creator, ""), playerLabels(creator)] : [];
  return el("small", {}, text.join(" · "), ...maker);
}

/** Who leads, and who else has played. @param {Listed} challenge */
function turnout(challenge) {
  const [leader, ...others] = challenge.leaders;
  if (!leader) return el("p", { class: "turnout muted" }, "Nobody has finished a game yet.");
  const verb = hasClosed(challenge) ? "came first" : isMe(leader.player) ? "lead" : "leads";
  const unnamed = challenge.player_count - challenge.leaders.length;
  const behind = others.flatMap(({ player }, index) => [
    index ? ", " : " Then ",
    named(player, "you"),
  ]);
  return el(
    "p",
    { class: "turnout" },
    el("strong", {}, named(leader.player, "You"), ` ${verb}`),
    ` with ${resultInWords(leader)}.`,
    ...behind,
    unnamed > 0 && ` and ${number(unnamed)} more`,
    others.length ? "." : " Nobody else has finished.",
  );
}

/** @param {Listed} challenge @param {(HTMLElement | false)[]} actions */
function entry(challenge, ...actions) {
  const { id, heading, status } = challenge;
  const name = el("a", { href: `/c/${id}/` }, el("bdi", {}, heading));
  const published = status === "published";
  const board = el("a", { class: "button small", href: `/c/${id}/leaderboard/` }, "Results");
  return el(
    "li",
    {},
    el("div", {}, name, " ", badge(challenge), facts(challenge), published && turnout(challenge)),
    el("div", { class: "row" }, published && board, ...actions),
  );
}

/** @param {Listed} challenge */
function myEntry(challenge) {
  const { variant, status } = challenge;
  const share = el("button", { type: "button", class: "small" }, "Share");
  share.addEventListener("click", () =>
    challengeFriend({ variant, deal: dealName(challenge), challenge }),
  );
  return entry(
    challenge,
    status !== "rejected" && share,
    status === "published" && rematchButton(challenge, "small"),
  );
}

/** @param {Listed} challenge */
function invitation(challenge) {
  part("invitations").hidden = false;
  return entry(
    challenge,
    el("a", { class: "button small gold", href: `/c/${challenge.id}/` }, "Play"),
  );
}

/**
 * A list that can be loaded again. What the page shows in its place at first is its empty text.
 * @param {string} id
 * @param {string} path
 * @param {(challenge: Listed) => HTMLLIElement} line
 */
function list(id, path, line) {
  const empty = part(id).textContent ?? "";
  return () => mountList(part(id), path, line, empty);
}

const showListed = list("listed", `challenges/?${PAGE}`, (challenge) => entry(challenge));
const showMine = [
  list("invited", `me/challenges/?role=invited&${PAGE}`, invitation),
  list("made", `me/challenges/?role=made&${PAGE}`, myEntry),
  list("joined", `me/challenges/?role=joined&${PAGE}`, myEntry),
];

function showLists() {
  showListed();
  if (currentPlayer()) for (const show of showMine) show();
}

part("new-challenge").addEventListener("submit", (event) => {
  event.preventDefault();
  challengeFriend({
    variant: /** @type {HTMLSelectElement} */ (part("variant")).value,
    deal: null,
  });
});
// A dialog's close event does not bubble, so it is caught on its way down.
document.addEventListener("close", showLists, { capture: true });
// The Back button may restore this page as it was before a game.
addEventListener("pageshow", ({ persisted }) => persisted && showLists());
showLists();
