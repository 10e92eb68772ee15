"""The pygame window. It shows views and reports and sends orders; it holds no rule."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
