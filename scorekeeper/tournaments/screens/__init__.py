"""What the pages, the room's screen and the picture say about a `State`."""
