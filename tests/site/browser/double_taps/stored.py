"""A server's SQLite database: putting it back to the start, and reading what has changed."""

import re
import sqlite3
from contextlib import closing

# Links, keys, ids and times, which differ between two runs of the same taps.
BY_CHANCE = re.compile(r"[0-9a-f]{12,}|\d{4}-\d\d-\d\d(?:[ T][\d:.+]+)?")
# Merely opening a page changes a bookmark, and the time on its list.
COLUMNS = {"common_keyring": "id, keeper_link, is_saved, merged_into_id"}


def opened(server):
    return closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3", timeout=30))


def rows_of(database):
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {
        f"{table} {row}"
        for (table,) in tables
        if table not in ("sqlite_sequence", "common_bookmark")
        for row in database.execute(f'SELECT {COLUMNS.get(table, "*")} FROM "{table}"')
    }


class Start:
    """What this server holds now, from where every try begins."""

    def __init__(self, server):
        self._copy = sqlite3.connect(":memory:", check_same_thread=False)
        with opened(server) as database:
            database.backup(self._copy)
        self._rows = rows_of(self._copy)

    def close(self):
        self._copy.close()

    def restore(self, server):
        with opened(server) as database:
            self._copy.backup(database)

    def changes(self, server):
        """Rows that have gone, as "- table (…)", and that have come, as "+ table (…)"."""
        with opened(server) as database:
            rows = rows_of(database)
        changed = [f"- {row}" for row in self._rows - rows]
        changed += [f"+ {row}" for row in rows - self._rows]
        return sorted(BY_CHANCE.sub("…", row) for row in changed)
