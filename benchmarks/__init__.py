"""Clew beside its peers, in one run, with every answer checked. Run `python -m benchmarks`."""
