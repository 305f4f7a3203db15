"""Codes and stored values, put into the reader's language."""
