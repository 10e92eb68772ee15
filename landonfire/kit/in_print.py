"""The scenario whose kit is being made, for the nouns and the period of all that is drawn."""

from contextvars import ContextVar

from ..scenario import Scenario

in_print: ContextVar[Scenario | None] = ContextVar("in_print", default=None)
