"""Key facts are read by rules, so there is nothing to train here, only to evaluate."""
