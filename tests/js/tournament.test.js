import assert from "node:assert/strict";
import { test } from "node:test";
import {
  asOf,
  minutesToPlay,
  points,
  roundsThatAre,
} from "../../frontend/static/js/tournaments/tournament.js";

const at = (time) => `2026-03-02T${time}:00Z`;
const round = (number, opens, closes, more) => ({
  number,
  opens_at: at(opens),
  closes_at: at(closes),
  minutes: 30,
  state: "upcoming",
  my_game: null,
  ...more,
});

test("rounds open and close by the clock, but only the server scores them", () => {
  const rounds = [round(1, "18:00", "18:20", { state: "scored" }), round(2, "19:00", "19:20")];
  const states = (time) => asOf({ rounds }, Date.parse(at(time))).rounds.map(({ state }) => state);
  assert.deepEqual(states("18:59"), ["scored", "upcoming"]);
  assert.deepEqual(states("19:00"), ["scored", "open"]);
  assert.deepEqual(states("19:20"), ["scored", "closed"]);
});

test("a game cannot be continued once its time is up", () => {
  const my_game = { finished: false, ends_at: at("19:10") };
  const rounds = [round(1, "19:00", "19:20", { state: "open", my_game })];
  const finished = (time) => asOf({ rounds }, Date.parse(at(time))).rounds[0].my_game.finished;
  assert.deepEqual([finished("19:09"), finished("19:10")], [false, true]);
});

test("the next round is the soonest, whatever its number", () => {
  const rounds = [round(1, "20:00", "20:20"), round(2, "19:00", "21:00")];
  assert.equal(roundsThatAre(rounds, "upcoming")[0].number, 2);
  const open = asOf({ rounds }, Date.parse(at("20:10"))).rounds.reverse();
  assert.equal(roundsThatAre(open, "open")[0].number, 1);
});

test("a short round cuts the time to play", () => {
  assert.equal(minutesToPlay(round(1, "19:00", "19:20")), 20);
  assert.equal(minutesToPlay(round(1, "19:00", "21:00")), 30);
});

test("half points are written as halves", () => {
  assert.deepEqual([0, 0.5, 1, 7.5, 12_345.5].map(points), ["0", "½", "1", "7½", "12,345½"]);
});
