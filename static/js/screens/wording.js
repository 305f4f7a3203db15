// Hands and lineups in words. See play/wording/hands.py and news.py.
import { entryOf } from "../model/entries.js";
import { first, plain, scoreLine, signed } from "../model/forecast.js";
import { sortedBy } from "../model/lists.js";
import { isCappotto } from "../model/records.js";
import { sidesOf } from "../model/seating.js";
import { capitalised, joined, say } from "./kit.js";

const MOST_IN_A_SCORE = 3;

function describeCall(call, roster, { panel }) {
  const lowest = Math.min(...roster.evening.tables.map(({ lookups }) => lookups.minBid));
  const bid = call.bid ?? (call.bid_at_least > lowest && `${call.bid_at_least}+`);
  const rank = panel.ranks.find(([key]) => key === call.card?.rank)?.[1];
  const facts = [
    say(`result_${call.result}`),
    "points" in call && say("took", call),
    call.cappotto && say("cappotto"),
    bid && say("bid", { bid }),
    call.card?.suit ? say("card", { rank, suit: call.card.suit }) : rank,
    call.multiplier && `×${call.multiplier}`,
  ];
  const names = { caller: roster.of(call.caller), partner: roster.listed(call.partners) };
  const side = call.carichi ? "calls_carichi" : call.partners.length ? "calls_with" : "calls_alone";
  return `${say(side, names)}: ${facts.filter(Boolean).join(", ")}`;
}

function describeDeal({ won_by, points, marriages = [], called_out }, seats, roster) {
  if (won_by) {
    const winners = sidesOf(seats).find((side) => side.includes(won_by));
    return say("wins", { names: joined(winners.map(roster.of)) }, winners.length);
  }
  const figures = (at) => [points[at], ...(marriages[at] ?? [])].map(plain).join("+");
  const sides = sidesOf(seats, points.length).map(
    (side, at) => `${roster.listed(side)} ${figures(at)}`,
  );
  const claim = called_out ? ` · ${say("called_out", { name: roster.of(called_out) })}` : "";
  return sides.join(" – ") + claim;
}

export function describeRow(row, roster) {
  if (row.isUncounted) return row.label;
  const tables = roster.evening.tables[row.rule_set];
  const entry = entryOf(row, tables);
  if (row.kind === "call") return describeCall(entry, roster, tables);
  if (row.kind === "deal") return describeDeal(entry, row.seats, roster);
  if (entry.passed || entry.void) return say(`row_${row.kind}`);
  const inOrder = [...roster.people, ...roster.columns].filter(({ key }) => key in row.payouts);
  const amounts = sortedBy(
    sortedBy(new Set(inOrder), (person) => !person.is_dummy),
    ({ key }) => -Math.abs(row.payouts[key]),
  )
    .map((person) => `${person} ${signed(row.payouts[person.key])}`)
    .join(", ");
  return row.kind === "scores" ? amounts : say("adjustment_of", { amounts });
}

export const noteOf = ({ values }) =>
  first(values, "note") || (first(values, "action").startsWith("penalty") ? say("penalty") : "");

export function describeWithNote(row, roster) {
  return describeRow(row, roster) + (noteOf(row) ? ` (${noteOf(row)})` : "");
}

export const rowLabel = (row) =>
  row.played || row.isUncounted ? say("hand_number", row) : say(`row_${row.kind}`);

/** Why a pass or a hand a monte pays nothing. */
export function explainUnplayed(row, roster) {
  const { carry } = roster.evening.tables[row.rule_set].lookups.scoreless[row.kind];
  const doubling = carry[1] > 1 && say("why_next_doubled", { multiplier: row.after.carry });
  return capitalised([say(`why_${row.kind}`), doubling].filter(Boolean).join(" · "));
}

export function describeLineup({ dealer, out }, roster) {
  const others = out.filter((key) => key !== dealer).map((key) => roster.of(key).short);
  const names = { dealer: roster.of(dealer).short, names: joined(others) };
  if (!others.length) return say(out.length ? "deals_and_sits_out" : "deals", names);
  return say(out.includes(dealer) ? "sits_out_with" : "others_sit_out", names, others.length);
}

export function sideLabel(side, roster) {
  const [rais, ...others] = side.map((key) => roster.of(key).short);
  return joined([roster.tables.game.has_rais ? `${rais} (rais)` : rais, ...others]);
}

function scoreOf(side, counts) {
  const others = counts.length > MOST_IN_A_SCORE ? [] : counts.filter((_, other) => other !== side);
  return scoreLine([counts[side], ...others]);
}

/** Empty unless this row ended a race, or a match of several games. */
export function gameNews(row, roster) {
  const { winner, counts, games, sides } = row ?? {};
  if (!(winner >= 0)) return "";
  const { target, gamesToWin } = roster.evening.tables[row.rule_set].lookups;
  const tell = (side, sentence, score) => {
    const names = joined(sides[side].map((key) => roster.of(key).short));
    return say(sentence, { names, score }, sides[side].length);
  };
  const isMatch = gamesToWin > 1 && row.endsMatch;
  const told = [];
  if (row.isShort) told.push(tell(1 - winner, "called_out_short", counts[1 - winner]));
  else if (target && !isMatch) told.push(tell(winner, "wins_game", scoreOf(winner, counts)));
  if (isMatch) told.push(tell(winner, "wins_match", scoreOf(winner, games)));
  return told.join(". ");
}

function tellCall(row, roster) {
  const names = { caller: roster.of(row.caller), partner: joined(row.partners.map(roster.of)) };
  const told = say(`${row.values.action}_${row.partners.length ? "with" : "alone"}`, names);
  const { lookups } = roster.evening.tables[row.rule_set];
  return isCappotto(row, lookups) ? `${told}. ${say("was_cappotto")}` : told;
}

export function tellLastHand(roster) {
  const row = roster.evening.sheet.rows.at(-1);
  if (!row?.played) return row ? `${describeRow(row, roster)}.` : "";
  const isDecided = ["won", "lost"].includes(first(row.values, "action"));
  const what = isDecided
    ? tellCall(row, roster)
    : gameNews(row, roster) || describeRow(row, roster);
  return say("hand_told", { number: row.number, what });
}

/** Who leads, or who has won. */
export function headline({ evening: { sheet, ended_at, is_hosted }, leaders }) {
  if (leaders.length) {
    const values = { names: joined(leaders), total: signed(sheet.totals[leaders[0].key]) };
    const isOver = ended_at || (is_hosted && sheet.rows.some((row) => row.endsMatch));
    return say(isOver ? "wins_with_total" : "leads_with_total", values, leaders.length);
  }
  if (!ended_at && sheet.after.match.length) return say("match_under_way");
  if (!ended_at && sheet.after.race.length) return say("game_under_way");
  return say(sheet.rows.length ? "all_level" : "no_hands_yet");
}
