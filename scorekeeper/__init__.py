"""The score sheet for Briscola Chiamata and its relatives."""

__version__ = "1.2.0"
