"""One adapter for each kind of robot. Each translates between its robot and the wire messages."""
