"""Merging the hands of two phones."""
