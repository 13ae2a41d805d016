"""Marks the few clauses that depart from what a consumer can normally expect."""

from klausel.classify.flags.kinds import describe_flags
from klausel.classify.flags.model import FlagModel
from klausel.classify.flags.reasons import with_flags

__all__ = ["FlagModel", "describe_flags", "with_flags"]
