"""What every app uses. It knows none of them."""
