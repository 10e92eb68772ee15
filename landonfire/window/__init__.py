"""The pygame window. It shows views and reports and sends orders; it holds no rule."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Without this, Windows stretches a small picture over a high-DPI screen.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
