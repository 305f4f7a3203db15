// Adds the hands that are still waiting on this phone to the sheet that the server drew.
import { first, forecast, isRanked, lineup, signed } from "./forecast.js";
import { isContract } from "./outbox.js";

/** What an entry pays, and the state of play `after` it. That is null if no cards were dealt. */
export function rowOf(lookups, values, table) {
  const { payouts = {}, caller, partners, counts, after } = forecast(lookups, values, table);
  const last = lineup(lookups, values, table).playing;
  return { payouts, caller, partners, counts, after: after === table ? null : { ...after, last } };
}

const PLAYED = ["won", "lost", "draw", "deal", "scores"];

/** Applies the waiting `entries` to the server's state. Gives a row for each hand. */
export function project(lookups, state, entries) {
  let table = { dealer: state.dealer, carry: state.carry, race: state.race, last: state.last };
  let contract = state.contract;
  const totals = { ...state.totals };
  const played = new Set(state.played);
  const rows = [];
  for (const entry of entries) {
    if (isContract(entry)) {
      contract = first(entry.values, "action") === "announce" ? entry.values : null;
      continue;
    }
    const row = entry.row ?? rowOf(lookups, entry.values, table);
    const payouts = entry.problem ? {} : row.payouts;
    for (const [key, payout] of Object.entries(payouts)) totals[key] = (totals[key] ?? 0) + payout;
    if (!entry.problem && PLAYED.includes(first(entry.values, "action"))) {
      const paid = Object.keys(payouts); // nobody, in a draw or the middle of a race
      for (const key of paid.length ? paid : row.after.last) played.add(key);
    }
    const [number, isMoney] = [state.rows + rows.length + 1, !entry.values.points_only];
    rows.push({ ...row, payouts, isMoney, number, label: entry.label });
    if (row.after) [table, contract] = [row.after, null];
  }
  const number = state.rows + rows.length + 1;
  return { table: { ...table, number }, totals, played, rows, contract };
}

function add(parent, tag, text = "", className = "") {
  const element = Object.assign(document.createElement(tag), { textContent: text, className });
  return parent.appendChild(element);
}

function markLeaders(board, totals, played) {
  const everybody = [...board.querySelectorAll("[data-player]:not(.dummy)")];
  const people = everybody.filter((person) => isRanked(person, played));
  for (const person of everybody) person.classList.remove("leads");
  const figures = people.map((person) => totals[person.dataset.player] ?? 0);
  const [best, worst] = [Math.max(...figures), Math.min(...figures)];
  for (const [index, person] of people.entries()) {
    person.classList.toggle("leads", figures[index] === best && best > worst);
  }
}

function showRaceWinner(board, { payouts, counts }, sides) {
  const notice = board.querySelector(".race-won");
  const side = counts ? sides.findIndex(([key]) => payouts[key] > 0) : -1;
  const sentence = board.querySelectorAll(".race label")[side]?.dataset.ifWon;
  notice.hidden = !sentence;
  if (!sentence) return;
  const score = [counts[side], ...counts.filter((_, other) => other !== side)].join("–");
  notice.textContent = sentence.replace(/#(?=[^#]*$)/, score);
}

export function drawProvisional(board, { table, totals, played, rows }, waitingWord, sides) {
  if (!rows.length) return;
  const sheet = board.querySelector(".sheet");
  const columns = [...sheet.querySelectorAll("[data-player]")];
  sheet.classList.add("provisional");
  for (const old of board.querySelectorAll(".contract, .no-hands, .waiting")) old.remove();
  for (const column of columns) {
    column.lastElementChild.textContent = signed(totals[column.dataset.player] ?? 0);
  }
  for (const row of rows) {
    const line = Object.assign(sheet.tBodies[0].insertRow(0), { className: "waiting" });
    const number = add(Object.assign(add(line, "th"), { scope: "row" }), "span", row.number);
    add(number, "small", "…");
    add(number, "span", waitingWord, "sr");
    if (!Object.keys(row.payouts).length) {
      add(line, "td", row.label, "remark").colSpan = columns.length;
      continue;
    }
    for (const { player } of columns.map((column) => column.dataset)) {
      const role = player === row.caller ? "caller" : row.partners?.includes(player) && "partner";
      const text = player in row.payouts ? signed(row.payouts[player]) : "·";
      add(add(line, "td"), "span", text, role || "");
    }
  }
  markLeaders(board, totals, played);
  const dealt = rows.findLast((row) => row.after);
  if (dealt && board.querySelector(".race-won")) showRaceWinner(board, dealt, sides);
  const doubled = board.querySelector(".doubled");
  doubled.hidden = table.carry === 1;
  doubled.lastElementChild.textContent = `×${table.carry}`;
  board.querySelectorAll(".race label").forEach((side, index) => {
    side.querySelector("progress").value = table.race[index] ?? 0;
    side.querySelector("strong").textContent = table.race[index] ?? 0;
  });
}
