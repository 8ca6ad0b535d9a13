"""The stage, the participant page and the operator's console."""
