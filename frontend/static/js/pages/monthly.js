/** The table across one month's dailies. */

import { mountTotals } from "../components/totals.js";
import { pageData, part } from "./page-data.js";

const { route } = pageData();

mountTotals(part("table"), `${route}leaderboard/`, "No results in this month’s dailies.", "");
