"""Tournaments. One is a list of stages, and each stage is drawn, started and closed as a `Round`.

A stage has its draw in `services/draws.py` and its standings in `state/reading.py`. Each table of
a started round, and each match that is called, is an ordinary session with a `host`. Standings
are never stored.
"""
