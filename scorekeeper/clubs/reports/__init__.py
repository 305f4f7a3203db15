"""Presents a leaderboard: in words, as a table of nights, as a picture and as a workbook."""
