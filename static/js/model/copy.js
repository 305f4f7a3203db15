// The phone's copy of an evening, as the server last had it. play/phone_copy.py has the fields.
const CHANGES_KEPT = 30;
// An update this much newer wins even with a lower version, because a backup was restored.
const RESTORED_AFTER_S = 30;

export const changeAt = (copy, version) =>
  copy.changes.find((change) => change.version === version);

/** The copy with the update in it. Null if the phone lacks what lies between the two. */
export function updated(copy, { since, base, first, rows, changes, tables, ...fields }) {
  if (copy && fields.version <= copy.version) {
    const tip = changes.at(-1)?.key ?? base;
    const isKnown = fields.version === 0 || changeAt(copy, fields.version)?.key === tip;
    const isRecent = fields.at <= copy.at + RESTORED_AFTER_S;
    if (fields.version === copy.version ? isKnown : isRecent) return copy;
  }
  if (since === null) return { ...fields, rows, changes, tables };
  if (!copy || (since > 0 && changeAt(copy, since)?.key !== base)) return null;
  const earlier = copy.changes.filter(({ version }) => version <= since);
  return {
    ...copy,
    ...fields,
    rows: [...copy.rows.slice(0, first - 1), ...rows],
    changes: [...earlier, ...changes].slice(-CHANGES_KEPT),
    tables: tables ?? copy.tables,
  };
}

/** Whether the server has gone back to a backup that lacks some of the old copy's rows. */
export function hasLostRows(old, copy) {
  const [then, now] = [old, copy].map((each) => changeAt(each, old.version));
  if (!then || (now ? now.key === then.key : copy.version > old.version)) return false;
  const kept = new Set(copy.rows.map(({ uid }) => uid));
  return old.rows.some(({ uid }) => !kept.has(uid));
}

/** The copy of an evening that starts on this phone. `players` have the phone's own keys. */
export function firstCopy({ name, players, tables, ...settings }) {
  return {
    title: "",
    played_on: null,
    households: [],
    ...settings,
    name,
    version: 0,
    at: 0,
    variant: tables.game.key,
    ended_at: null,
    players,
    seats: players.map(({ key }) => key),
    dealer: players[0].key,
    contract: null,
    rule_set: 0,
    tables: [tables],
    rows: [],
    costs: [],
    payments: [],
    changes: [],
  };
}
