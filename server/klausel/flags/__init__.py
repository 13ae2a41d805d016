"""Marks the few clauses that depart from what a consumer can normally expect."""

from klausel.flags.kinds import describe_flags
from klausel.flags.model import FlagModel

__all__ = ["FlagModel", "describe_flags"]
