"""Imports a club's past from a spreadsheet. It can be repeated after the spreadsheet changes."""
