/** Players' names in the lists of races and groups. */

/** @import { Player } from "../api.js" */
import { el } from "../dom.js";

/**
 * A player's name, with the labels that it always carries and any others.
 * @param {Player} player
 * @param {{label?: string | false, linked?: boolean}} [options]
 */
export function playerName(player, { label = false, linked = false } = {}) {
  const name = el("bdi", {}, player.name);
  const labels = [label, player.guest && "guest", player.bot && "bot"];
  return el(
    "span",
    { class: "player-name" },
    linked ? el("a", { href: `/players/${player.id}/` }, name) : name,
    ...labels.flatMap((text) => (text ? [" ", el("span", { class: "badge" }, text)] : [])),
  );
}
