"""The form for a hand: parsing, validation, rendering, and the data for its previews."""
