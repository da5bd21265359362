/**
 * From what an organiser asks for to the times of the rounds, in this device's time zone.
 * Where the clocks change, a time that is skipped means an hour later, and one that comes twice
 * means the first.
 */

export const MOST_ROUNDS = 60;
export const MINUTE_MS = 60_000;
const MINUTES_A_DAY = 1440;
const DAYS_A_WEEK = 7;

/** @typedef {{opens: number, closes: number}} Span In milliseconds. */

/** A plan that gives no schedule. Its message is for the organiser. */
export class BadPlan extends Error {
  /** @param {string} field The part of the plan to change. @param {string} message */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/**
 * Rounds that follow one another.
 * @param {object} plan
 * @param {string} plan.start Such as "2026-03-02T19:00".
 * @param {number} plan.count
 * @param {number} plan.length The minutes for which each is open.
 * @param {number} plan.pause The minutes between two.
 * @param {number} now
 * @returns {Span[]}
 */
export function sitting({ start, count, length, pause }, now) {
  const first = new Date(start).getTime();
  if (Number.isNaN(first)) throw new BadPlan("start", "Choose a date and a time.");
  if (first + MINUTE_MS <= now) throw new BadPlan("start", "That time has passed.");
  if (!isCount(count) || count > MOST_ROUNDS) {
    throw new BadPlan("count", `Choose from 1 to ${MOST_ROUNDS} rounds.`);
  }
  return Array.from({ length: count }, (_, index) => {
    const opens = first + index * (length + pause) * MINUTE_MS;
    return { opens, closes: opens + length * MINUTE_MS };
  });
}

/**
 * Rounds on the same days each week, at the same time by the clock on the wall. The weeks are
 * counted from the first round that has yet to open, so every weekday comes equally often.
 * @param {object} plan
 * @param {string} plan.from The earliest day, such as "2026-03-02".
 * @param {number[]} plan.weekdays Sunday is 0.
 * @param {string} plan.time Such as "09:00".
 * @param {number} plan.window The minutes for which each is open. Whole days follow the clock on
 *   the wall, so that one round closes just as the next opens.
 * @param {number} plan.weeks
 * @param {number} now
 * @returns {Span[]}
 */
export function league({ from, weekdays, time, window, weeks }, now) {
  const count = weekdays.length * weeks;
  const noon = new Date(`${from}T12:00`);
  if (!weekdays.length) throw new BadPlan("weekdays", "Choose at least one day.");
  if (!time) throw new BadPlan("time", "Choose a time.");
  if (Number.isNaN(noon.getTime())) throw new BadPlan("from", "Choose a date.");
  if (onDay(noon, 1, "00:00").getTime() <= now) throw new BadPlan("from", "That day has passed.");
  if (!isCount(weeks)) throw new BadPlan("weeks", "Choose a whole number of weeks, from 1.");
  if (count > MOST_ROUNDS) {
    const most = Math.floor(MOST_ROUNDS / weekdays.length);
    const limit = `A tournament has at most ${MOST_ROUNDS} rounds, which is ${most} such weeks.`;
    throw new BadPlan("weeks", limit);
  }
  const days = Array.from({ length: weeks * DAYS_A_WEEK + 1 }, (_, day) => day);
  return days
    .filter((day) => weekdays.includes((noon.getDay() + day) % DAYS_A_WEEK))
    .map((day) => {
      const opens = onDay(noon, day, time).getTime();
      if (window % MINUTES_A_DAY) return { opens, closes: opens + window * MINUTE_MS };
      return { opens, closes: onDay(noon, day + window / MINUTES_A_DAY, time).getTime() };
    })
    .filter(({ opens }) => opens > now)
    .slice(0, count);
}

/**
 * A moment as a `datetime-local` field holds it.
 * @param {number} time
 */
export function fieldTime(time) {
  const ahead = -new Date(time).getTimezoneOffset() * MINUTE_MS;
  return new Date(time + ahead).toISOString().slice(0, "2026-03-02T19:00".length);
}

/**
 * The first quarter of an hour that leaves time to pass a link round.
 * @param {number} now
 */
export function soon(now) {
  const quarter = 15 * MINUTE_MS;
  return Math.ceil((now + 10 * MINUTE_MS) / quarter) * quarter;
}

/** @param {number} value */
const isCount = (value) => Number.isInteger(value) && value >= 1;

/** @param {Date} date @param {number} later Days. @param {string} time */
function onDay(date, later, time) {
  const [hour, minute] = time.split(":").map(Number);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + later, hour, minute);
}
