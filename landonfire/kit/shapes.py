"""Boxes, colours and cut marks. Lengths are in points, from the page's bottom left."""

from collections.abc import Iterator
from typing import NamedTuple

from reportlab.lib.colors import HexColor, Whiter
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

INK, FAINT, RULE = "#2b2013", "#6e5c41", "#a8926a"
CREAM, SHADE, WHITE = "#fbf4df", "#efe3c4", "#ffffff"
SCARLET, GOLD = "#a3170f", "#e9c25a"
COUNTER = 15 * mm


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, middle: tuple[float, float], width: float, height: float) -> "Box":
        return cls(middle[0] - width / 2, middle[1] - height / 2, width, height)

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box.around(self.middle, self.width - 2 * across, self.height - 2 * down)

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.top and other.y < self.top

    def split_top(self, height: float) -> tuple["Box", "Box"]:
        """Return a strip of this height from the top, and the rest of the box."""
        rest = self._replace(height=self.height - height)
        return self._replace(y=rest.top, height=height), rest

    def split_left(self, width: float) -> tuple["Box", "Box"]:
        return self._replace(width=width), self._replace(x=self.x + width, width=self.width - width)

    def fitting(self, width: float, height: float) -> "Box":
        """Return the largest box of this shape that fits inside."""
        scale = min(self.width / width, self.height / height)
        return Box.around(self.middle, width * scale, height * scale)

    def cells(self, width: float, height: float) -> Iterator["Box"]:
        """Yield as many cells of this size as fit, in reading order."""
        for row in range(1, int(self.height / height + 1e-6) + 1):
            for column in range(int(self.width / width + 1e-6)):
                yield Box(self.x + column * width, self.top - row * height, width, height)


def ink_on(colour: str) -> str:
    red, green, blue = HexColor(colour).rgb()
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.55 else CREAM


def tint(colour: str, strength: float) -> str:
    return "#" + Whiter(HexColor(colour), strength).hexval()[2:]


def panel(
    canvas: Canvas, box: Box, fill: str = "", edge: str = "", pen: float = 0.6, radius: float = 0
) -> None:
    canvas.setFillColor(fill or WHITE)
    canvas.setStrokeColor(edge or INK)
    canvas.setLineWidth(pen)
    if radius:
        canvas.roundRect(*box, radius, stroke=bool(edge), fill=bool(fill))
    else:
        canvas.rect(*box, stroke=bool(edge), fill=bool(fill))


def clip(canvas: Canvas, box: Box, *, oval: bool = False) -> None:
    """Clip all drawing to the box, until the canvas's state is restored."""
    path = canvas.beginPath()
    (path.ellipse if oval else path.rect)(*box)
    canvas.clipPath(path, stroke=0)


def cut_marks(canvas: Canvas, cells: list[Box]) -> None:
    """Draw marks outside a grid, in line with each of its cuts."""
    xs = sorted({round(x, 2) for cell in cells for x in (cell.x, cell.right)})
    ys = sorted({round(y, 2) for cell in cells for y in (cell.y, cell.top)})
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.4)
    near, far = 0.8 * mm, 3 * mm
    for end, way in ((0, -1), (-1, 1)):
        canvas.lines([(x, ys[end] + way * near, x, ys[end] + way * far) for x in xs])
        canvas.lines([(xs[end] + way * near, y, xs[end] + way * far, y) for y in ys])
