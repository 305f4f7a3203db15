"""Backing up and restoring, with one module for each database."""
