"""The server: its sockets, pages, health check and metrics."""
