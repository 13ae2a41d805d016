"""Trains and scores the model that answers questions."""
