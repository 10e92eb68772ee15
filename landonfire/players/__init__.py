"""Bots that play the British through Game alone."""

from .protocol import Bot, BotMaker
from .simple import RandomBot

BOTS: dict[str, BotMaker] = {"random": RandomBot}

__all__ = ["BOTS", "Bot"]
