// The hand being entered, from its first tap until it is in the outbox.
import { board, state, stateIn } from "../board.js";
import { EntryForm } from "../entry.js";
import { isContract, project } from "../provisional.js";
import { session, tab } from "../storage.js";

const KEY = `draft:${session.session}`;

export function handDraft(sheet, outbox, onSaved) {
  // {values, table, seen, followsOwn, replaces}, or null. It stays at the table where it was
  // begun, so that the names do not move, and a hand that arrives meanwhile is noticed.
  let held = tab.get(KEY);
  let shownContract = JSON.stringify(stateIn(document).contract);

  const entry = new EntryForm(document.getElementById("entry"), () => {
    hold(entry.isBlank && !held?.replaces ? null : (held ?? sheet.here()));
    if (!held) entry.table = sheet.view().table;
  });

  function hold(next) {
    held = next && { ...next, values: entry.values };
    if (held) tab.set(KEY, held);
    else tab.remove(KEY);
  }

  function clear() {
    entry.fill({});
    hold(null);
    shownContract = "null";
  }

  entry.form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter;
    const { more, ...values } = { ...entry.values, action: [button.value] };
    const { seen, followsOwn, replaces } = held ?? sheet.here();
    // Only the latest contract matters, and a hand makes it pointless.
    const isDealt = !/^(penalty|adjustment)/.test(button.value);
    if (isDealt) for (const item of outbox.entries.filter(isContract)) outbox.drop(item);
    outbox.add(
      {
        values,
        playing: entry.one("[name=playing]").value,
        label: button.textContent.trim(),
        seen: followsOwn ? Math.max(seen, outbox.ownVersion) : seen,
      },
      outbox.entries.find((item) => item.id === replaces),
    );
    clear();
    onSaved();
    // The hand is safe on the phone, so showing it comes first.
    requestAnimationFrame(() => setTimeout(() => outbox.send()));
    board.scrollTop = 0;
    // The pressed button is now disabled or hidden, which would strand a keyboard.
    entry.one(".names button:not([hidden]), [data-count]").focus({ preventScroll: true });
  });

  sheet.update(entry.lookups);
  // A form that the server sent back with a message was posted before this script had loaded.
  if ("returned" in entry.root.dataset || (!held && entry.values.caller && !state.contract)) {
    hold(sheet.here());
  } else if (held) {
    entry.table = held.table;
    entry.fill(held.values);
    const refused = outbox.entries.find((item) => item.id === held.replaces)?.problem;
    entry.showError(refused?.place, refused?.message);
  }

  return {
    entry,
    isEmpty: () => !held,
    corrects: (item) => held?.replaces === item.id,
    abandon: (item) => held?.replaces === item.id && clear(),
    correct(item) {
      entry.table = project(entry.lookups, state, []).table;
      entry.fill(item.values);
      hold({ table: entry.table, seen: item.seen, replaces: item.id });
      entry.showError(item.problem.place, item.problem.message);
    },
    // Only the latest hand can be the one being typed; an older draft moves along with the table.
    moveTo({ table, seen }) {
      if (held && !held.replaces && !held.followsOwn) hold({ ...held, table, seen });
    },
    draw() {
      const { table, contract } = sheet.view();
      if (held && !held.replaces && table.number <= held.table.number) held.table = table;
      entry.table = held?.table ?? table;
      if (!held && JSON.stringify(contract) !== shownContract) entry.fill(contract ?? {});
      shownContract = JSON.stringify(contract);
      entry.one("[value=withdraw]")?.toggleAttribute("hidden", !contract);
      entry.refresh();
    },
  };
}
