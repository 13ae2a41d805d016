"""What patterns read from a sentence: quantities, the values of facts, who is meant, whose law applies."""
