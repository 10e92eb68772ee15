"""The tone of a line in the log, which decides its colour."""

from typing import Literal

Tone = Literal["plain", "good", "bad", "french", "event", "motive", "turn"]
TonedText = tuple[str, Tone]
