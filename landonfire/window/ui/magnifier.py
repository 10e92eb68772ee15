"""Large text on a screen that cannot be laid out in so few units.

The screen is drawn on a sheet larger than the window, and the window looks at a part of it: the
part under the pointer, as with a system's magnifier, or else around the keyboard's focus.
"""

import pygame

from .canvas import Box, Canvas, Point
from .theme import GOLD, INK

_STILL = 0.3  # of the window at each edge, within which the sight rests against that edge


class Magnifier:
    def __init__(self) -> None:
        self.zoom = 1.0  # the sheet's size over the window's
        self._sheet = pygame.Surface((0, 0))

    def sheet(self, window: pygame.Surface, scale: float, least: Point) -> pygame.Surface:
        """Return the surface to draw on, which is the window itself if `least` units fit in it."""
        zoom = max(least[0] * scale / window.width, least[1] * scale / window.height)
        self.zoom = zoom if zoom > 1.001 else 1.0
        size = round(window.width * self.zoom), round(window.height * self.zoom)
        if self.zoom > 1 and self._sheet.size != size:
            self._sheet = pygame.Surface(size)
        return self._sheet if self.zoom > 1 else window

    def across_sheet(self, share: float) -> float:
        """Turn the pointer's share of the way across the window into its share across the sheet."""
        slid = min(1, max(0, (share - _STILL) / (1 - 2 * _STILL)))
        return (slid * (self.zoom - 1) + share) / self.zoom

    def across_window(self, share: float) -> float:
        """Turn a share of the way across the sheet into the pointer's share across the window."""
        slid = min(1, max(0, (share * self.zoom - _STILL) / (self.zoom - 2 * _STILL)))
        return share * self.zoom - slid * (self.zoom - 1)

    def sight(self, whole: Box, at: Point) -> Box:
        """Return the part of the sheet that is seen while pointing at a place on it."""
        width, height = whole.width / self.zoom, whole.height / self.zoom
        left = at[0] - self.across_window(at[0] / whole.width) * width
        top = at[1] - self.across_window(at[1] / whole.height) * height
        return Box(left, top, width, height).clamp(whole)

    def show(self, canvas: Canvas, window: pygame.Surface) -> None:
        """Put what is in sight in the window, with bars to tell that there is more, and where."""
        if self.zoom == 1:
            return
        seen, rim = canvas.pixels(canvas.sight), canvas.px(3)
        window.blit(self._sheet, (0, 0), seen)
        x, y, width, height = (edge / self.zoom for edge in seen)
        across = Box(x, window.height - rim, width, rim)
        down = Box(window.width - rim, y, rim, height)
        for bar in (across, down):
            window.fill(INK, bar.inflate(2, 2))
            window.fill(GOLD, bar)
