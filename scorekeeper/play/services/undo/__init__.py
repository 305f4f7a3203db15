"""Undo, Redo and Take back. Start at `take_back.py`.

The history is never edited. All three buttons add a new change that reverses an earlier one.

- Undo reverses the latest change that still counts, and Redo reverses the latest Undo. `stacks.py`
  knows which changes those are. Nothing later counts, so the old snapshot is simply put back.
- Take back, in the history, reverses any older change. Later changes must stay, so `reversals.py`
  works out what the thing would be now without that one change.
"""
