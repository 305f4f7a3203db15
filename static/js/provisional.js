// Adds the hands that are still waiting on this phone to the sheet that the server drew.
import { first, forecast, signed } from "./forecast.js";

export const isContract = ({ values }) => ["announce", "withdraw"].includes(first(values, "action"));

/** The table, totals and contract after `entries`, and a row for each of their hands. */
export function project(lookups, state, entries) {
  let table = { dealer: state.dealer, carry: state.carry, race: state.race };
  let contract = state.contract;
  const totals = { ...state.totals };
  const rows = [];
  for (const entry of entries) {
    const action = first(entry.values, "action");
    if (isContract(entry)) {
      contract = action === "announce" ? { ...entry.values, more: [] } : null;
      continue;
    }
    const row = forecast(lookups, entry.values, table);
    const payouts = entry.problem ? {} : (row.payouts ?? {});
    for (const [key, payout] of Object.entries(payouts)) totals[key] = (totals[key] ?? 0) + payout;
    rows.push({ ...row, payouts, label: entry.label, number: state.rows + rows.length + 1 });
    if (row.after !== table) contract = null;
    table = row.after;
  }
  return { table: { ...table, number: state.rows + rows.length + 1 }, totals, rows, contract };
}

function add(parent, tag, text = "", className = "") {
  const element = Object.assign(document.createElement(tag), { textContent: text, className });
  return parent.appendChild(element);
}

export function drawProvisional(board, { table, totals, rows }, waitingWord) {
  if (!rows.length) return;
  const sheet = board.querySelector(".sheet");
  const columns = [...sheet.querySelectorAll("[data-player]")];
  sheet.classList.add("provisional");
  board.querySelectorAll(".contract, .no-hands, .waiting").forEach((old) => old.remove());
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
  const doubled = board.querySelector(".doubled");
  doubled.hidden = table.carry === 1;
  doubled.lastElementChild.textContent = `×${table.carry}`;
  board.querySelectorAll(".race label").forEach((side, index) => {
    side.querySelector("progress").value = table.race[index] ?? 0;
    side.querySelector("strong").textContent = table.race[index] ?? 0;
  });
}
