"""Handing out links, replacing one that has leaked, and deleting a session."""

from scorekeeper.common import links

from ..access import session_view

share = session_view("GET", "POST")(links.share)
delete = session_view("GET", "POST", keeper=True)(links.delete)
