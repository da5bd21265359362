/** The full leaderboard of a challenge or a deal. */

import { get } from "../api.js";
import { mountBoard } from "../components/board.js";
import { challengeFriend } from "../components/share.js";
import { once } from "../taps.js";
import { pageData, part } from "./page-data.js";

const { route, playUrl, variant, deal, isChallenge } = pageData();

mountBoard(part("board"), { path: `${route}leaderboard/`, playUrl });

async function share() {
  // Without the challenge, the dialog still offers the deal, and reports a lost connection itself.
  const challenge = isChallenge ? await get(route).catch(() => null) : null;
  challengeFriend({ variant, deal, challenge });
}
part("share").addEventListener("click", once(share));
