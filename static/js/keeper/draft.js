// The hand being entered, from its first tap until it is in the outbox.
import { board, state, stateIn } from "../board.js";
import { EntryForm } from "../entry.js";
import { lineup } from "../forecast.js";
import { project, rowOf } from "../provisional.js";
import { session, tab } from "../storage.js";

const KEY = `draft:${session.session}`;
const OF_AN_ADJUSTMENT = /^(note|points_only|number:.*|sign:.*)$/;
const OF_A_CONTRACT = /^(caller|band|bid|rank|suit|multiplier|note|dealer|out|sign:.*)$/;

const without = (values, names) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => !names.test(name)));

/** Points and marriages go with their people, if those are now listed in another order. */
function movedAlong(values, oldSides = [], sides = []) {
  const places = oldSides.map(([first]) => sides.findIndex((side) => side.includes(first)));
  if (places.includes(-1) || new Set(places).size < places.length) return values;
  const moved = (name) =>
    name.replace(/^(points|marriages)(\d)$/, (_, n, i) => n + (places[i] ?? i));
  return Object.fromEntries(Object.entries(values).map(([name, all]) => [moved(name), all]));
}

export function handDraft(sheet, outbox, onEntered, onEmptied) {
  // {values, sides, table, seen, below, replaces, interrupted}, or null. It stays at the table where it was
  // begun, so that the names do not move, and every hand that arrives meanwhile is noticed.
  let held = tab.get(KEY);
  let shownContract = JSON.stringify(stateIn(document).contract);

  const entry = new EntryForm(document.getElementById("entry"), () => {
    const { values } = entry;
    hold(entry.isBlank(values) && !held?.replaces ? null : (held ?? sheet.here()), values);
    if (held) return;
    entry.table = sheet.view().table;
    onEmptied();
  });

  function hold(next, values = entry.values) {
    held = next && { ...next, values, sides: entry.lookups.sides };
    if (held) tab.set(KEY, held);
    else tab.remove(KEY);
  }

  /** Goes back to the hand that a correction had interrupted, or to a blank form. */
  function clear() {
    const next = held?.interrupted ?? null;
    entry.fill(next?.values ?? {});
    hold(next, next?.values ?? {});
    shownContract = "null";
  }

  function queue(button, typed, seen) {
    const { lookups, table } = entry;
    const values = { ...typed, action: [button.value] };
    if (button.value === "scores") values.sum = [entry.one("[name=sum]").value];
    const replaced = held?.replaces && outbox.entries.find((item) => item.id === held.replaces);
    const due = lineup(lookups, {}, table).dealer;
    outbox.add(
      {
        values,
        label: button.textContent.trim().replace(/\s+/g, " "),
        seen,
        table: { seats: lookups.seats.join(), due, rule_set: draft.drawnFor.ruleSet },
        sides: lookups.sides,
        at: replaced?.at ?? Date.now(),
        row: rowOf(lookups, values, table),
      },
      replaced,
    );
  }

  /** A contract or a penalty comes in the middle of a hand, whose other fields must stay. */
  function leftAfter(action, typed) {
    if (held?.replaces || !/^(announce|penalty|adjustment)/.test(action)) return null;
    const left = action === "announce" ? typed : without(typed, OF_AN_ADJUSTMENT);
    const isOnShow = action === "announce" || sheet.view().contract;
    const { partner, ...rest } = isOnShow ? without(left, OF_A_CONTRACT) : left;
    const hasPartner = partner && !(isOnShow && partner[0] === "carichi");
    return hasPartner || !entry.isBlank(rest) ? left : null;
  }

  // The new row is painted first, and the form is made ready for the next hand just after.
  let pendingReset;
  function finishReset() {
    const reset = pendingReset;
    pendingReset = null;
    reset?.();
  }
  for (const type of ["pointerdown", "keydown", "click", "focusin", "pagehide"]) {
    addEventListener(type, finishReset, true);
  }

  entry.form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { more, ...typed } = entry.values;
    const action = event.submitter.value;
    const [left, seen] = [leftAfter(action, typed), held?.seen ?? state.version];
    // A contract is for the hand after all those that the keeper can see by now.
    queue(event.submitter, typed, /^(announce|withdraw)/.test(action) ? state.version : seen);
    tab.remove(KEY);
    sheet.draw(entry.lookups);
    pendingReset = () => {
      const hasFocus = [event.submitter, document.body].includes(document.activeElement);
      clear();
      if (left) {
        entry.fill(left);
        hold({ ...sheet.here(), seen });
      }
      onEntered();
      outbox.send();
      board.scrollTop = 0;
      // The pressed button is now disabled or hidden, which would strand a keyboard.
      const next = entry.one(".names button:not([hidden]), [data-count]");
      if (hasFocus) next.focus({ preventScroll: true });
    };
    requestAnimationFrame(() => setTimeout(finishReset, 50));
  });

  sheet.update(entry.lookups);
  // A form that the server sent back with a message was posted before this script had loaded.
  if ("returned" in entry.root.dataset || (!held && entry.values.caller && !state.contract)) {
    hold(sheet.here());
  } else if (held) {
    entry.table = held.table;
    entry.fill(movedAlong(held.values, held.sides, entry.lookups.sides));
    const refused = outbox.entries.find((item) => item.id === held.replaces)?.problem;
    entry.showError(refused?.place, refused?.message);
  }

  const draft = {
    entry,
    /** The state for which the server drew the form. */
    drawnFor: stateIn(document),
    /** Whether another phone has changed the seats or rules since this hand was begun. */
    staysAtItsTable: () =>
      Boolean(held) &&
      (draft.drawnFor.ruleSet !== state.ruleSet || `${draft.drawnFor.seats}` !== `${state.seats}`),
    isEmpty: () => !held,
    corrects: (item) => held?.replaces === item.id,
    abandon: (item) => held?.replaces === item.id && clear(),
    correct(item) {
      const { table } = project(entry.lookups, state, []);
      entry.table = { ...table, dealer: item.table?.due ?? table.dealer };
      entry.fill(movedAlong(item.values, item.sides, entry.lookups.sides));
      hold({ table: entry.table, seen: item.seen, replaces: item.id, interrupted: held });
      entry.showError(item.problem.place, item.problem.message);
    },
    /** After this phone's own Undo or Redo, the hand being entered is still the next one. */
    moveAlong() {
      sheet.update(entry.lookups);
      if (held && !held.replaces) hold({ ...held, below: sheet.here().below });
    },
    draw() {
      if (pendingReset) return;
      const { table, contract } = sheet.view();
      const isNext =
        held && (held.below === sheet.here().below || table.number <= held.table.number);
      if (isNext && !held.replaces && !draft.staysAtItsTable()) held.table = table;
      entry.table = held?.table ?? table;
      if (!held && JSON.stringify(contract) !== shownContract) entry.fill(contract ?? {});
      shownContract = JSON.stringify(contract);
      entry.all("[value=withdraw]")[0]?.toggleAttribute("hidden", !contract);
      entry.refresh();
    },
  };
  return draft;
}
