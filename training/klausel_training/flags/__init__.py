"""Trains and scores the model of flags."""
