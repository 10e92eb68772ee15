"""The game's own SVG, drawn as vectors. It knows only the plain shapes that the art uses."""

import re
from collections.abc import Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder
from reportlab.pdfgen.canvas import Canvas

from .shapes import Box

Point = tuple[float, float]
_SHAPES = ("path", "rect", "circle", "ellipse", "line", "polygon", "polyline")


class _PdfPathPen(BasePen):  # type: ignore[misc]
    """A path in PDF's own words, which is far quicker than through ReportLab's."""

    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []

    def _moveTo(self, to: Point) -> None:  # noqa: N802
        self.words.append(f"{to[0]:.1f} {to[1]:.1f} m")

    def _lineTo(self, to: Point) -> None:  # noqa: N802
        self.words.append(f"{to[0]:.1f} {to[1]:.1f} l")

    def _curveToOne(self, a: Point, b: Point, to: Point) -> None:  # noqa: N802
        self.words.append(f"{a[0]:.1f} {a[1]:.1f} {b[0]:.1f} {b[1]:.1f} {to[0]:.1f} {to[1]:.1f} c")

    def _closePath(self) -> None:  # noqa: N802
        self.words.append("h")


@lru_cache(maxsize=4096)
def _operators(data: str) -> str:
    parse_path(data, pen := _PdfPathPen())
    return " ".join(pen.words)


def draw_svg(canvas: Canvas, svg: str, box: Box) -> None:
    """Draw an SVG picture as large as fits in the box."""
    root = fromstring(svg)
    _, _, width, height = map(float, root.attrib["viewBox"].split())
    box = box.fitting(width, height)
    canvas.saveState()
    canvas.transform(box.width / width, 0, 0, -box.height / height, box.x, box.top)
    _draw(canvas, root, {"fill": "#000000"})
    canvas.restoreState()


def _draw(canvas: Canvas, element: Element, inherited: Mapping[str, str]) -> None:
    tag, paint = element.tag.rpartition("}")[2], {**inherited, **element.attrib}
    canvas.saveState()
    for name, given in re.findall(r"(\w+)\(([^)]*)\)", element.get("transform", "")):
        a, *rest = map(float, given.replace(",", " ").split())
        if name == "translate":
            canvas.translate(a, rest[0] if rest else 0)
        elif name == "scale":
            canvas.scale(a, rest[0] if rest else a)
        elif name == "rotate":
            x, y = rest or (0, 0)
            canvas.translate(x, y)
            canvas.rotate(a)
            canvas.translate(-x, -y)
        else:
            raise NotImplementedError(f"the SVG transform {name}")
    if tag in ("svg", "g"):
        for child in element:
            _draw(canvas, child, paint)
    elif tag in _SHAPES:
        if not (data := element.get("d", "")) and tag != "path":
            element.attrib.pop("transform", None)
            (builder := PathBuilder()).add_path_from_element(element)
            data = builder.paths[0]
        if data:
            _paint(canvas, _operators(data), paint)
    canvas.restoreState()


def _colour(text: str) -> str:
    return "#" + "".join(2 * digit for digit in text[1:]) if len(text) == 4 else text


def _paint(canvas: Canvas, path: str, paint: Mapping[str, str]) -> None:
    fill, stroke = (paint.get(part, "none") != "none" for part in ("fill", "stroke"))
    opacity = float(paint.get("opacity", 1))
    if fill:
        canvas.setFillColor(_colour(paint["fill"]))
        canvas.setFillAlpha(opacity * float(paint.get("fill-opacity", 1)))
    if stroke:
        canvas.setStrokeColor(_colour(paint["stroke"]))
        canvas.setStrokeAlpha(opacity * float(paint.get("stroke-opacity", 1)))
        canvas.setLineWidth(float(paint.get("stroke-width", 1)))
        canvas.setLineCap(1 if paint.get("stroke-linecap") == "round" else 0)
        canvas.setLineJoin(1 if paint.get("stroke-linejoin") == "round" else 0)
        if dashes := paint.get("stroke-dasharray"):
            canvas.setDash([float(each) for each in dashes.replace(",", " ").split()])
    odd = "*" if fill and paint.get("fill-rule") == "evenodd" else ""
    canvas.addLiteral(f"{path} {'nSfB'[2 * fill + stroke]}{odd}")
