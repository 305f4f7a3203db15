"""What an evening adds up to: its recap, picture and statistics."""
