"""A conversation as a state machine with no I/O."""
