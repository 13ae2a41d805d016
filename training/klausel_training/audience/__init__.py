"""Trains and scores the model of who is meant."""
