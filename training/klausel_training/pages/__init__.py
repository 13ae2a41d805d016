"""Scores the whole analysis on saved pages."""
