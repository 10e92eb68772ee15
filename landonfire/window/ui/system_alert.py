"""A message in the system's own box, which needs no window of ours."""

import os
from contextlib import suppress
from textwrap import fill

import pygame

_MOST_LINES = 20


def alert(text: str) -> None:
    """Returns when it has been read, or at once if there is no screen."""
    lines = "\n".join(fill(line, 100) for line in text.splitlines()).splitlines()
    if os.environ.get("SDL_VIDEODRIVER") not in (None, "dummy", "offscreen"):
        del os.environ["SDL_VIDEODRIVER"]  # what stopped the window would stop the box too
    with suppress(pygame.error):
        pygame.display.message_box("Land on Fire", "\n".join(lines[:_MOST_LINES]), "error")
