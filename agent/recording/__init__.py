"""Recordings: writing, reading, reporting and replaying them."""
