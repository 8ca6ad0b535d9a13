"""The listener: parts of a reply, the evidence for each, and the choice among them."""
