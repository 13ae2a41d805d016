"""Trains and scores the model that finds the key facts."""
