"""Measurements that take too long, or need too much, for the tests. Run each with `python -m benchmarks.NAME`."""
