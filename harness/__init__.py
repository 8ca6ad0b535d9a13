"""Clients, robots and models that stand in for real ones, shared by the tests and the benchmarks. Not installed."""
