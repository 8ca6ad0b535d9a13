"""Emoji insertion with exact control of the amount."""
