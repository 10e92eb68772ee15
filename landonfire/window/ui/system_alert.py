"""A message in the system's own box, which needs no window of ours."""

import os
from contextlib import suppress
from textwrap import fill

import pygame

_MOST_LINES = 20


def alert(text: str) -> None:
    """Show a message, and wait until it has been read. With no screen, do nothing."""
    lines = "\n".join(fill(line, 100) for line in text.splitlines()).splitlines()
    if os.environ.get("SDL_VIDEODRIVER") not in (None, "dummy", "offscreen"):
        del os.environ["SDL_VIDEODRIVER"]  # what stopped the window would stop the box too
    with suppress(pygame.error):
        pygame.display.message_box("Land on Fire", "\n".join(lines[:_MOST_LINES]), "error")
