/** A player's own settings. */

import { currentPlayer, get, post, request } from "../api.js";
import { actionButton, introduce, offerCopy, onSubmit, rename } from "../components/forms.js";
import { moment } from "../components/wording.js";
import { el } from "../dom.js";
import { forgetPlayer } from "../saving/browser.js";
import { leave } from "../taps.js";
import { part } from "./page-data.js";

const form = (/** @type {string} */ id) => document.getElementById(id);

/** @param {{id: string, name: string, created_at: string}} token */
function tokenEntry({ id, name, created_at }) {
  const attributes = { class: "small", "aria-label": `Revoke ${name}` };
  const revoke = actionButton("Revoke", attributes, async () => {
    await request("DELETE", `me/tokens/${id}/`);
    part("secret").hidden = true;
    await showTokens();
  });
  const made = el("small", {}, `made ${moment(created_at)}`);
  return el("li", {}, el("span", {}, el("bdi", {}, name), " ", made), revoke);
}

async function showTokens() {
  part("tokens").replaceChildren(...(await get("me/tokens/")).results.map(tokenEntry));
}

onSubmit(form("rename"), async ({ name = "" }) => {
  if (currentPlayer()) return `You are now ${(await rename(name)).name}.`;
  await introduce(name);
  return leave();
});

onSubmit(form("email"), async (fields) => {
  await post("me/email/", fields);
  return fields.email ? "Address saved." : "Address removed.";
});

onSubmit(form("new-token"), async (fields) => {
  const { token } = await post("me/tokens/", fields);
  part("secret").hidden = false;
  Object.assign(part("secret-text"), { value: token }).focus();
  await showTokens();
});

onSubmit(form("bot"), async () => {
  if (!confirm("Label this account as a bot? The label can never be taken off.")) return;
  await post("me/bot/");
  leave();
});

onSubmit(form("delete"), async (fields) => {
  const player = currentPlayer();
  if (!player || !confirm(`Delete ${player.name} and every game? This cannot be undone.`)) return;
  await post("me/delete/", fields);
  await forgetPlayer(player.id);
  leave();
});

if (currentPlayer()) {
  offerCopy(part("secret-text"));
  showTokens();
}
