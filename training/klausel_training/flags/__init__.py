"""Trains and scores the flags: the classifier on UNFAIR-ToS, and all of them on AGB-DE."""
