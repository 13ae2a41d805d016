"""Finds the key facts. A sieve keeps likely sentences, rules read their values, a judge scores what each states,
and a weigher decides with a view of the whole document."""

from klausel.classify.facts.model import FactModel

__all__ = ["FactModel"]
