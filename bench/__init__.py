"""The benchmark: `python -m bench`. docs/performance.md has its figures and method."""
