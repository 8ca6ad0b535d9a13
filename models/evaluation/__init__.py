"""The papers' measures."""
