"""Timings of Fairgrade, alone and beside its peers. The method is in docs/performance.md."""
