"""The form for a hand: reading it, drawing it, and the tables behind its previews."""
