"""Glaser, Scepankova & Matthes (2018): types of legal sentences, and how far a model of them travels."""
