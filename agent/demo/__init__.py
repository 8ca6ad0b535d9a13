"""`kikite demo`: scripted people, and the real agent."""
