"""The vocabulary of effects, by what they act on. Importing a module registers its kinds."""

from . import armies, french, plots_and_leaders, rebels, towns, tracks_and_events

__all__ = ["armies", "french", "plots_and_leaders", "rebels", "towns", "tracks_and_events"]
