"""Every write to a tournament. Each takes its lock, and raises `Refused` or stores it all."""
