"""What every screen has, and the stack that holds them."""

from collections.abc import Callable
from typing import ClassVar

from ...game import Game
from ..canvas import Canvas, Point


class Screen:
    covers: ClassVar[bool] = True  # or else the screen below shows through

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def update(self, now: float) -> bool:
        """Move on with time. Tells whether anything is moving."""
        return False

    def key(self, name: str) -> None:
        """A key, named as in `escape` or `ctrl+z`."""

    def wheel(self, at: Point, steps: int) -> None:
        pass

    def drag(self, start: Point, by: Point) -> None:
        pass


class Stage:
    """The stack of screens. The window closes when it is empty."""

    def __init__(self, play: Callable[["Stage", Game], Screen]) -> None:
        self.screens: list[Screen] = []
        self._play = play

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop()

    def quit(self) -> None:
        self.screens.clear()

    def begin(self, game: Game) -> None:
        self.screens[:] = [self._play(self, game)]
