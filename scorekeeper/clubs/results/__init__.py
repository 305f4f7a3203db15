"""What is worked out from a club's sessions: figures, leaderboards and ratings."""
