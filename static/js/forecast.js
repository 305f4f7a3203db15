// Works out what a hand will pay, and who deals next, without asking the server.
//   lookups  tables of payouts and rules, made by play/entry/lookups.py
//   values   the form's fields, each a list
//   table    the state of play, as in scoring.Table: {dealer, carry, race}. `carry` is the
//            multiplier from earlier hands, and `race` is each side's count towards a target.
export const first = (values, name) => values[name]?.[0] ?? "";
export const signed = (number) => (number > 0 ? `+${number}` : number < 0 ? `−${-number}` : "0");

/** After the first hand, a player with no hands has no rank. `person` is a column heading. */
export const isRanked = (person, played) => !played.size || played.has(person.dataset.player);

export function numberIn(values, name) {
  const text = first(values, name).replace(/[−–]/, "-").replace(/\s/g, "");
  return /^[+-]?\d+$/.test(text) ? Number(text) : null;
}

export function lineup(lookups, values, table) {
  const chosen = first(values, "dealer") || table.dealer;
  const dealer = chosen in lookups.out ? chosen : lookups.seats[0];
  const out = values.out?.length === lookups.out[dealer].length ? values.out : lookups.out[dealer];
  const playing = [...lookups.seats.filter((key) => !out.includes(key)), ...lookups.dummies];
  return { dealer, out, playing };
}

export const toTheRight = (values, playing) =>
  playing[(playing.indexOf(first(values, "caller")) + 1) % playing.length];

export function partnersIn(lookups, values, playing) {
  const chosen = [first(values, "partner"), first(values, "second_partner")];
  const isImplied = !chosen[0] && values.caller && values.in_monte && lookups.inMonte === "right";
  return isImplied ? [toTheRight(values, playing)] : chosen.filter((key) => key in lookups.names);
}

function call(lookups, values, table, playing, result) {
  const caller = first(values, "caller");
  const partners = partnersIn(lookups, values, playing);
  const points = numberIn(values, "points");
  const exact = numberIn(values, "bid");
  if (lookups.needsBid && exact === null) return { lacks: "needsBid" };
  const isCarichi = first(values, "partner") === "carichi";
  const bid = isCarichi ? lookups.unraised : (exact ?? numberIn(values, "band") ?? lookups.minBid);
  const isCappotto = "cappotto" in values || points === lookups.cappottoPoints[result];
  const run = lookups.quotes.findLast((quote) => quote.from <= bid) ?? lookups.quotes[0];
  const shares =
    run.pays[`${result}${partners.length ? "" : " alone"}${isCappotto ? " cappotto" : ""}`];
  if (points === null && !isCappotto && shares.some(([, , perPoint]) => perPoint)) {
    return { lacks: "needsPoints" };
  }
  const multiplier = numberIn(values, "multiplier") ?? table.carry;
  const payouts = {};
  for (const key of playing) {
    const [constant, perBid, perPoint] =
      shares[key === caller ? 0 : partners.includes(key) ? 1 : 2];
    payouts[key] = (constant + perBid * bid + perPoint * (points ?? 0)) * multiplier;
  }
  return { payouts, caller, partners };
}

/** Each side's card points. A single empty side gets the rest, unless the deal ended early. */
export function pilesIn(lookups, values) {
  const piles = lookups.sides.map((_, side) => numberIn(values, `points${side}`));
  const empty = [...piles.keys()].filter((side) => !values[`points${side}`]);
  if (empty.length === 1 && !values.called_out) {
    piles[empty[0]] = piles.reduce((rest, pile) => rest - pile, lookups.dealPoints);
  }
  return piles;
}

function deal(lookups, values, table) {
  const piles = pilesIn(lookups, values);
  if (piles.includes(null)) return { lacks: "needsPoints" };
  const counts = piles.map((pile, side) =>
    (values[`marriages${side}`] ?? []).reduce(
      (sum, slot) => sum + lookups.marriages[slot],
      pile + (table.race[side] ?? 0),
    ),
  );
  const best = Math.max(...counts);
  const leaders = counts.flatMap((count, side) => (count === best ? [side] : []));
  let winner = best >= lookups.target && leaders.length === 1 ? leaders[0] : -1;
  const own = lookups.sides.findIndex((side) => side.includes(first(values, "called_out")));
  if (own >= 0) winner = counts[own] >= lookups.target ? own : 1 - own;
  const race = lookups.target ? counts.map((count) => (winner < 0 ? count : 0)) : [];
  return { payouts: lookups.games[winner] ?? {}, counts, race };
}

export function typedPayouts(lookups, values) {
  const payouts = {};
  for (const key of Object.keys(lookups.names)) {
    const number = numberIn(values, `number:${key}`);
    if (number === null) continue;
    payouts[key] = first(values, `sign:${key}`) === "-" ? -Math.abs(number) : number;
  }
  return payouts;
}

function penalty(lookups, playing, offender) {
  const { others, playing: inHand, sitting } = lookups.penalty;
  const payouts = Object.fromEntries(playing.map((key) => [key, others]));
  return { ...payouts, [offender]: playing.includes(offender) ? inHand : sitting };
}

/** Returns {payouts, after}. While a number is missing, `lacks` names it instead of `payouts`. */
export function forecast(lookups, values, table, action = first(values, "action")) {
  const { dealer, playing } = lineup(lookups, values, table);
  const [kind, offender, players] = action.split(":");
  if (kind === "penalty") {
    return { payouts: penalty(lookups, players?.split(",") ?? playing, offender), after: table };
  }
  if (kind === "adjustment") return { payouts: typedPayouts(lookups, values), after: table };

  const after = { dealer: lookups.nextDealer[dealer], carry: 1, race: table.race };
  const scoreless = lookups.scoreless[kind];
  if (scoreless) {
    after.carry = scoreless.carry[table.carry];
    if (!scoreless.moves) after.dealer = dealer;
    return { payouts: {}, after };
  }
  if (kind === "scores") return { payouts: typedPayouts(lookups, values), after };
  if (kind === "won" || kind === "lost") {
    return { ...call(lookups, values, table, playing, kind), after };
  }
  if (kind !== "deal") return { payouts: {}, after };
  const result = deal(lookups, values, table);
  return { ...result, after: { ...after, race: result.race ?? table.race } };
}
