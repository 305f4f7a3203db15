"""Taking a club's past in from a spreadsheet, as often as the sheet grows or is corrected."""
