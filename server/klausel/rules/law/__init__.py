"""What the law at hand says about a flag, and what it means where the shopper lives."""
