"""Geibel (2020): ten classifiers for the topics of clauses."""
