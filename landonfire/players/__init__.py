"""Bots that play the British through Game alone."""

from .protocol import Bot
from .registry import BOTS, UnknownBot, find_bot

__all__ = ["BOTS", "Bot", "UnknownBot", "find_bot"]
