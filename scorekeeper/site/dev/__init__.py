"""Settings and a command for working on Scorekeeper. `scorekeeper serve` loads neither."""
