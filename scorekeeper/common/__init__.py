"""Code that every app uses. It imports none of them."""
