"""The two papers' experiments, rerun on our data."""
