"""Keyed chance: every roll is a hash of the seed, a stream, the turn and a count.

Nothing depends on Python's own generator, so a seed gives the same game everywhere, and a
roll in one stream never moves the rolls of another.
"""

from collections import deque
from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

from .progress import Luck, Progress

T = TypeVar("T")

# Each leaves some 40 bits of its hash unspent, which makes any bias too small to find.
_DICE_A_HASH = 32
_CARDS_A_HASH = 30


def stable_hash(key: str) -> int:
    """Return a hash of 53 bits, which a float and any JSON reader hold exactly."""
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest()) >> 11


class OffScript(Exception):
    """A scripted game needed a die or a pick that its script could not give."""


class Script:
    """Dice and picks to use in place of chance."""

    def __init__(self, dice: Iterable[int] = (), picks: Iterable[str] = ()) -> None:
        self.dice = deque(dice)
        self.picks = deque(picks)

    def roll(self, count: int, stream: str) -> tuple[int, ...]:
        if count > len(self.dice):
            raise OffScript(f"too few dice: {stream} needs {count}, but {len(self.dice)} remain")
        return tuple(self.dice.popleft() for _ in range(count))

    def pick(self, towns: tuple[str, ...], stream: str, cause: str = "") -> str:
        choice, stream = ", ".join(towns), f"{stream}, for {cause}," if cause else stream
        if not self.picks:
            raise OffScript(f"too few picks: {stream} needs one from {choice}")
        if self.picks[0] not in towns:
            raise OffScript(f"{stream} cannot pick {self.picks[0]}: its list is {choice}")
        return self.picks.popleft()


class Chance:
    def __init__(self, luck: Luck, progress: Progress) -> None:
        self._luck = luck
        self._progress = progress
        self.script: Script | None = None
        self.revealed = False  # by the order in hand, which then cannot be undone

    def _bits(self, stream: str, size: int) -> int:
        """Return the next number of a stream, `size` bytes long."""
        drawn = self._luck.drawn
        count = drawn.get(stream, 0)
        drawn[stream] = count + 1
        self.revealed = True
        key = f"{self._luck.seed}/{stream}/{self._progress.turn}/{count}"
        return int.from_bytes(blake2b(key.encode()).digest()[:size])

    def fraction(self, stream: str) -> float:
        """Return a random number from 0 up to, but not including, 1."""
        return self._bits(stream, 6) / 2**48

    def roll(self, stream: str, count: int) -> tuple[int, ...]:
        """Roll dice as the digits of one number, so that a larger roll begins like a smaller."""
        if self.script:
            return self.script.roll(count, stream)
        dice, bits = [], 0
        for place in range(count):
            if not place % _DICE_A_HASH:
                bits = self._bits(stream, 16)
            dice.append(bits % 6 + 1)
            bits //= 6
        return tuple(dice)

    def shuffled(self, stream: str, cards: Iterable[T]) -> list[T]:
        deck, bits = list(cards), 0
        for place, top in enumerate(range(len(deck) - 1, 0, -1)):
            if not place % _CARDS_A_HASH:
                bits = self._bits(stream, 64)
            bits, other = divmod(bits, top + 1)
            deck[top], deck[other] = deck[other], deck[top]
        return deck
