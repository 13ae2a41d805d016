"""Trains and scores the model that finds the sentences which state flags and facts."""
