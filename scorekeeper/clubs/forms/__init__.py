"""The forms of a club's pages. Services do the checking; these read what people type."""
