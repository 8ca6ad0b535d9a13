"""The adapter for desk robots that run the xiaozhi firmware."""
