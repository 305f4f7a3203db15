"""What is worked out from a club's sessions: figures, leaderboards and ratings.

Each evening stores a `Seat` for each player, and the version of its session. Opening a club
compares the versions and rereads what has changed, so saving a hand knows nothing of clubs.
A leaderboard is worked out from the seats on request.
"""
