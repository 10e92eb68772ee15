"""Saved games."""

from .files import load, save

__all__ = ["load", "save"]
