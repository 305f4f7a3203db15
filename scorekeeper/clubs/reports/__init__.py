"""A board as people take it away: in words, as a grid, a picture and a workbook."""
