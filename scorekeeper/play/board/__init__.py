"""What every open phone shows."""
