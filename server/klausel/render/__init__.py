"""A report for people and programs to read."""
