"""Reports on a session: its money, highlights, recap and picture."""
