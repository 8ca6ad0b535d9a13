"""The event loop: rooms, the server, recording, settings and the command line."""
