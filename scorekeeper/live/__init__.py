"""Server-sent events that keep every open page up to date.

A room is all the open pages of one session or tournament. After a write, `channels` tells the
`hub` which room has changed. The hub reads the new state from `source`, once for each language,
and `stream` sends it to each page.
"""
