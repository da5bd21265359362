import assert from "node:assert/strict";
import { test } from "node:test";
import { shareText } from "../../frontend/static/js/game/summary.js";
import { findings } from "../../frontend/static/js/replay/findings.js";
import { VARIANTS } from "../../frontend/static/js/rules/variants.js";

const klondike = VARIANTS["klondike-1"];
const lost = {
  outcome: "lost",
  moves: ["draw", "7H-3", "draw", "draw"],
  par: 90,
  last_winnable: 1,
  first_lost: 2,
  losing_move: 1,
  winning_line: ["AS-F"],
};

test("a review names the losing move and a winning one", () => {
  assert.deepEqual(findings(lost, klondike), {
    text: "Move 2 lost the game: 7H to column 3. The way to win: AS to its foundation.",
    marks: [{ kind: "losing", from: 1, to: 2 }],
  });
});

test("a stretch that could not be decided is shown as such, and blames no move", () => {
  const { text, marks } = findings({ ...lost, first_lost: 4, losing_move: null }, klondike);
  assert.match(text, /could not decide/);
  assert.deepEqual(marks, [{ kind: "undecided", from: 1, to: 4 }]);
});

test("a win is measured against par", () => {
  assert.equal(
    findings({ ...lost, outcome: "won", par: 3 }, klondike).text,
    "Won in 4 moves. 1 move over par.",
  );
});

test("shared text puts words first, and owns up to help", () => {
  const result = { won: true, score: 510, move_count: 99, seconds: 187, assisted: true };
  assert.equal(
    shareText("Agnes Sorel, deal 9", { ...result, par: 90, home: 52 }),
    "Samedeal, Agnes Sorel, deal 9: 510 points, won in 99 moves (par 90), 3:07, with help. Can you beat that?",
  );
});
