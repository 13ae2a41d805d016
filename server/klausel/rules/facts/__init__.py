"""What rules know of the key facts: which there are, the values that a sentence mentions, and their wording."""
