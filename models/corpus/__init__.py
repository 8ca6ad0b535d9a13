"""The bundled corpus, and readers for users' own."""
