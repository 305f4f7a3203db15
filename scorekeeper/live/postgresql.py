"""PostgreSQL connections outside Django's pool, for locks and LISTEN, which need their own."""

from typing import Any

from django.db import connection

# Every process that uses the database shares this advisory lock. Restoring needs it alone.
IN_USE = int.from_bytes(b"chiamata")
SHARE_IN_USE = f"SELECT pg_advisory_lock_shared({IN_USE})"


def parameters() -> dict[str, Any]:
    """What libpq needs to reach the database."""
    all_params = connection.get_connection_params()
    return {name: value for name, value in all_params.items() if isinstance(value, str | int)}
