"""Undo, Redo and Take back."""
