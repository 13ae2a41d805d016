"""The models that label clauses and sentences."""
