"""Tournaments. Each table of a started round is an ordinary session, with a `host`.

`play` knows only that host's room, to which it announces each change. Standings are never stored.
"""
