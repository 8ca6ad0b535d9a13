"""The shared text encoder: its tokenizer, its trainable form and its served form."""
