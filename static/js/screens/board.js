// The sheet's notices, scoreboard and rows. See play/board/.
import { first, lineup, numberIn, plain, signed } from "../model/forecast.js";
import { haveSameItems } from "../model/lists.js";
import { DUMMIES } from "../model/names.js";
import { nextTable } from "../model/sheet.js";
import { letters } from "../model/short-names.js";
import { fill } from "./fill.js";
import { formFor, joined, kit, say } from "./kit.js";
import * as words from "./wording.js";

const RECENT_ROWS = 9;
const PHONE_COLUMNS = 9;
const NAMED_COLUMNS = 7;
const LETTERS_ACROSS = 38;
const DIGITS_ACROSS = 28;
const SHEET_PAGE = 200;
const TICKS = { won: "✓", lost: "✕" };

export const handOf = (row) => ({
  ...row,
  label: words.rowLabel(row),
  note: words.noteOf(row),
  played_at: row.at,
});

function sheetRow(row, contents) {
  const verdict = row.kind === "call" ? first(row.values, "action") : "";
  const unplayed = row.kind === "adjustment" ? "±" : "–";
  const multiplier = row.multiplier > 1 ? `×${row.multiplier}` : "";
  const mark = row.played ? (TICKS[verdict] ?? "") + multiplier : unplayed;
  return {
    ...contents,
    hand: handOf(row),
    is_waiting: row.isWaiting,
    classes: (contents.news ? "news" : verdict) + (row.isWaiting ? " waiting" : ""),
    mark: row.isWaiting ? `${mark}…` : mark,
  };
}

function byPerson(row, shown, columns, roster) {
  if (row.isUncounted) return { remark: row.label };
  if (["passed", "void"].includes(row.kind)) return { remark: words.explainUnplayed(row, roster) };
  const roleOf = (key) =>
    key === row.caller ? "caller" : row.partners?.includes(key) && "partner";
  const cellOf = ({ key }) =>
    key in shown && { figure: signed(shown[key]), plays: key in row.payouts, role: roleOf(key) };
  return { cells: columns.map(cellOf) };
}

/** A row that today's sides did not play is told in words. */
function bySide(row, sides, roster) {
  const news = words.gameNews(row, roster);
  const played = row.kind === "deal" ? row.sides : [];
  const places = sides.map((side) => played.findIndex((other) => haveSameItems(side, other)));
  if (places.includes(-1) || played.length !== sides.length) {
    return { news, remark: words.describeRow(row, roster) };
  }
  const cellOf = (place) => {
    const hasWon = place === row.winner;
    const figure = row.taken ? plain(row.taken[place]) : hasWon ? "✓" : "";
    return { figure, plays: true, role: hasWon && "winner" };
  };
  return { news, cells: places.map(cellOf) };
}

const widest = (figures) =>
  1 + `${figures.reduce((most, n) => Math.max(most, Math.abs(n)), 0)}`.length;

function layoutOf(columns, digits) {
  const count = columns.length;
  if (count > PHONE_COLUMNS) return `wide t${digits}`;
  if (count > NAMED_COLUMNS || count * digits > DIGITS_ACROSS) return `n${count} crowded`;
  const longest = Math.max(...columns.map(({ short }) => letters(short).length));
  return `n${count} t${digits}${count * longest > LETTERS_ACROSS ? " staggered" : ""}`;
}

/** For play/session/grid.html. `running`, one for each row, replaces the payouts. */
export function gridContext(rows, columns, roster, running) {
  const { evening, leaders } = roster;
  const sums = columns.map(({ key }) => evening.sheet.totals[key] ?? 0);
  const common = { heads: columns.map((person, at) => [person, sums[at]]), leaders };
  const provisional = evening.waiting.length ? " provisional" : "";
  const { sides } = roster.lookups;
  if (sides && !running) {
    return {
      ...common,
      rows: rows.map((row) => sheetRow(row, bySide(row, sides, roster))),
      side_heads: sides.map((side) => [roster.of(side[0]), words.sideLabel(side, roster)]),
      width: sides.length,
      classes: `n${sides.length} w3 by-side${provisional}`,
    };
  }
  const figures = running ?? rows.map((row) => row.payouts ?? {});
  const cell = widest(figures.flatMap(Object.values));
  return {
    ...common,
    rows: rows.map((row, at) => sheetRow(row, byPerson(row, figures[at], columns, roster))),
    width: columns.length,
    classes: `${layoutOf(columns, Math.max(3, widest(sums)))} w${cell}${provisional}`,
  };
}

export function scoreboardContext(roster) {
  const { sides = [], target, gamesToWin } = roster.lookups;
  const { race, match } = nextTable(roster.evening);
  const winners = roster.evening.sheet.rows
    .filter((r) => r.endsMatch)
    .map((r) => r.sides[r.winner]);
  return {
    target,
    games_to_win: gamesToWin,
    is_decider: gamesToWin > 1 && new Set(match).size === 1 && match[0] >= gamesToWin - 1,
    sides: sides.map((side, at) => ({
      first: roster.of(side[0]),
      label: words.sideLabel(side, roster),
      points: plain(race[at] ?? 0),
      games: match[at],
      pips: Array.from({ length: gamesToWin }, (_, game) => game < match[at]),
      matches: winners.filter((won) => haveSameItems(won, side)).length,
    })),
  };
}

function countdown({ started_at, ending_value, is_hosted }) {
  const ends_at = new Date(started_at).getTime() + ending_value * 60_000;
  const minutes = Math.ceil((ends_at - Date.now()) / 60_000);
  const over = say(is_hosted ? "time_is_up_at_table" : "time_is_up");
  if (minutes <= 0) return { text: over, reached: true };
  const [last_minute, pattern] = [1, 2].map((count) => formFor(kit.sentences.time_left, count));
  const text = say("time_left", { time: `${minutes} min` }, minutes);
  return { text, ends_at, pattern, last_minute, over };
}

/** Between fixed sides, the score is matches won. */
function toAScore(roster) {
  const { evening, lookups } = roster;
  const [goal, scores] = [evening.ending_value, {}];
  for (const row of evening.sheet.rows.filter(({ kind }) => !lookups.sides || kind === "deal")) {
    for (const [key, payout] of Object.entries(row.payouts)) {
      if (!DUMMIES.includes(key))
        scores[key] = (scores[key] ?? 0) + (lookups.sides ? payout > 0 : payout);
    }
    const best = Math.max(...Object.values(scores));
    if (best < goal) continue;
    const winners = roster.people.filter(({ key }) => scores[key] === best);
    const sentence = evening.is_hosted ? "match_is_over" : "reached";
    return { text: say(sentence, { names: joined(winners), goal }, winners.length), reached: true };
  }
  if (evening.is_hosted) return null;
  const ofSides = lookups.gamesToWin > 1 ? "first_to_matches" : "first_to_games";
  return { text: say(lookups.sides ? ofSides : "playing_to", { goal }, goal) };
}

function progressOf(roster) {
  const { ending, ending_value, sheet } = roster.evening;
  if (!ending || roster.session.is_closed) return null;
  if (ending === "clock") return countdown(roster.evening);
  if (ending === "score") return toAScore(roster);
  const done = ending === "hands" ? sheet.hands : sheet.rows.filter((row) => row.movesDeal).length;
  const count = ending_value - done;
  if (count <= 0) return { text: say("that_was_the_last"), reached: true };
  return { text: say(ending === "hands" ? "hands_left" : "deals_left", { count }) };
}

export function boardOf(roster, rowCount = RECENT_ROWS) {
  const { evening, lookups, session } = roster;
  const { sheet, seats } = evening;
  const [table, contract] = [nextTable(evening), evening.contract ?? {}];
  const hasLeft = (person) => !seats.includes(person.key) && !person.is_dummy;
  const left = roster.columns.length > PHONE_COLUMNS ? roster.columns.filter(hasLeft) : [];
  const columns = roster.columns.filter((person) => !left.includes(person));
  const lastDealt = sheet.rows.findLast((row) => row.kind !== "adjustment");
  return fill("play/session/board.html", {
    ...gridContext(sheet.shown.slice(-rowCount).reverse(), columns, roster),
    ...scoreboardContext(roster),
    session,
    lineup: words.describeLineup(lineup(lookups, contract, table), roster),
    multiplier: numberIn(contract, "multiplier") ?? table.carry,
    progress: progressOf(roster),
    game_news: words.gameNews(lastDealt, roster),
    left: left.map((person) => [person, signed(sheet.totals[person.key] ?? 0)]),
    last_page: Math.ceil(sheet.shown.length / SHEET_PAGE),
  });
}
