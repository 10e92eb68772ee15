"""Load a scenario's files into one validated and immutable Scenario."""

from .faults import BadFile, Fault
from .loading import load_scenario
from .schema import Scenario

__all__ = ["BadFile", "Fault", "Scenario", "load_scenario"]
