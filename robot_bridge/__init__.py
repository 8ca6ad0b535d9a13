"""Wire messages, and one adapter for each kind of robot."""
