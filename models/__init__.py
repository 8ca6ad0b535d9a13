"""Japanese text handling and the trained models. Nothing here knows of conversations."""
