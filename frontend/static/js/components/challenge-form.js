/** The details of a new challenge. All of them are optional. */

/** @import { DealName } from "../rules/deals.js" */
import { currentPlayer } from "../api.js";
import { serverNow } from "../clock.js";
import { el } from "../dom.js";
import { NOT_A_DEAL, readDealName } from "./deal-name.js";
import { introduce, onSubmit } from "./forms.js";

const HOUR_MS = 3_600_000;
const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
const CHOSEN_TIME = "chosen";
const CLOSINGS = [
  ["", "Never"],
  ["1", "In an hour"],
  ["24", "In a day"],
  ["168", "In a week"],
  [CHOSEN_TIME, "At a time I choose…"],
];

function closingField() {
  const choice = el(
    "select",
    {},
    ...CLOSINGS.map(([value, text]) => el("option", { value }, text)),
  );
  const time = el("input", { type: "datetime-local", "aria-label": "Closing time", hidden: true });
  choice.addEventListener("change", () => {
    time.required = choice.value === CHOSEN_TIME;
    time.hidden = !time.required;
  });
  return {
    element: el("div", {}, el("label", {}, "Closes", choice), time),
    value() {
      if (!choice.value) return null;
      return new Date(time.required ? time.value : serverNow() + Number(choice.value) * HOUR_MS);
    },
  };
}

function nameField() {
  const player = currentPlayer();
  const input = el("input", { maxlength: 40, autocomplete: "nickname", value: player?.name });
  const asked = !player || player.guest; // an account's name is settled
  return {
    element: asked && el("label", {}, "Your name", input),
    value: () => (asked && input.value.trim()) || undefined,
  };
}

/**
 * @typedef {object} Details
 * @property {DealName | null} seed
 * @property {string} title
 * @property {Date | null} closes_at
 * @property {boolean} listed
 */

/**
 * A form that makes its visitor a player and hands over what they entered.
 * If the server refuses, the form says why and keeps their words.
 * @param {DealName | null} deal Null adds a field for it.
 * @param {(details: Details) => Promise<void>} send
 */
export function challengeForm(deal, send) {
  const name = nameField();
  const title = el("input", { maxlength: 100, placeholder: "Friday coffee break" });
  const seed = el("input", { ...VERBATIM, placeholder: "Any winnable deal" });
  const closing = closingField();
  const listed = el("input", { type: "checkbox" });
  const form = el(
    "form",
    { class: "stack" },
    name.element,
    el("label", {}, "Title (optional)", title),
    deal === null && el("label", {}, "Seed or code (optional)", seed),
    closing.element,
    el("label", {}, listed, "List it for anyone on this site"),
    el("button", { class: "primary" }, "Create the link"),
  );
  seed.addEventListener("input", () => {
    const unreadable = seed.value.trim() && readDealName(seed.value) === null;
    seed.setCustomValidity(unreadable ? NOT_A_DEAL : "");
  });
  onSubmit(form, async () => {
    await introduce(name.value());
    await send({
      seed: deal ?? readDealName(seed.value),
      title: title.value,
      closes_at: closing.value(),
      listed: listed.checked,
    });
  });
  return form;
}
