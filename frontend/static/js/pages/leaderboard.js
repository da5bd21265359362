/** The full leaderboard of a challenge or a deal. */

import { get } from "../api.js";
import { mountBoard } from "../components/board.js";
import { openShare } from "../components/share.js";
import { pageData, part } from "./page-data.js";

const { route, playUrl, variant, deal, isChallenge } = pageData();

mountBoard(part("board"), { path: `${route}leaderboard/`, playUrl });
part("share").addEventListener("click", async () => {
  openShare({ variant, seed: deal, challenge: isChallenge ? await get(route) : null });
});
