"""Runs rooms: their jobs and clocks, real and virtual."""
