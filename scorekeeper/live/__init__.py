"""Server-sent events that keep every open phone in step."""
