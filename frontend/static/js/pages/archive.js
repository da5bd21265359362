/** The calendar of past dailies: turns each day that had one into a link. */

import { get } from "../api.js";
import { dayName } from "../components/wording.js";
import { el } from "../dom.js";
import { pageData, part } from "./page-data.js";

/** @typedef {{day: string, difficulty: string | null, par: number | null, par_final: boolean, mine: string | null}} Daily */

/** @type {Record<string, {mark: string, words: string}>} */
const RESULTS = {
  won: { mark: "★", words: "won" },
  late: { mark: "✓", words: "won late" },
  played: { mark: "•", words: "played" },
};

const { route, variant } = pageData();

/** @param {Daily} daily */
function dayLink({ day, difficulty, par, par_final, mine }) {
  const result = RESULTS[mine ?? ""];
  const best =
    par && `our solver’s best is ${par} moves (par${par_final ? "" : ", which may fall"})`;
  const title = [dayName(day), best, result?.words].filter(Boolean).join(", ");
  return el(
    "a",
    { href: `/daily/${variant}/${day}/`, class: `day ${mine ?? ""}`, title },
    el("b", {}, String(Number(day.slice(-2)))),
    result && el("span", { class: "mark", "aria-hidden": "true" }, result.mark),
    el("small", {}, difficulty),
  );
}

/** @param {{results: Daily[]}} month */
function show({ results }) {
  for (const daily of results)
    document.querySelector(`[data-day="${daily.day}"]`)?.replaceChildren(dayLink(daily));
  const wins = results.filter(({ mine }) => mine === "won" || mine === "late").length;
  part("tally").textContent = results.length
    ? `You have won ${wins} of ${results.length}.`
    : "This month has no dailies.";
}

get(route).then(show, (error) => part("tally").replaceChildren(error.message));
