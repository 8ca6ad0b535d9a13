"""Emotion, act, care and cause of an utterance."""
