"""Emblems, portraits and vignettes: the designer's own, or else the game's."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from ..art.drawings import drawing, has_drawing
from ..art.faces import colour_of, portrait_drawing
from ..art.vignettes import vignette_drawing
from ..scenario import BadFile, Scenario
from ..scenario.files.pictures import open_picture
from ..scenario.value_types import is_path
from .in_print import in_print
from .shapes import CREAM, GOLD, INK, Box, clip, ink_on
from .svg import draw_svg


def stamp(
    canvas: Canvas, key: object, size: tuple[float, float], draw: Callable[[Box], None], box: Box
) -> None:
    """Draw as large as fits in the box. The PDF stores each `key` once, however often it shows."""
    name, box = sha256(repr(key).encode()).hexdigest()[:16], box.fitting(*size)
    if not canvas.hasForm(name):
        canvas.beginForm(name, -2, -2, size[0] + 2, size[1] + 2)
        draw(Box(0, 0, *size))
        canvas.endForm()
    canvas.saveState()
    canvas.transform(box.width / size[0], 0, 0, box.height / size[1], box.x, box.y)
    canvas.doForm(name)
    canvas.restoreState()


def _drawing(canvas: Canvas, elements: str, size: tuple[int, int], box: Box) -> None:
    svg = f'<svg viewBox="0 0 {size[0]} {size[1]}">{elements}</svg>'
    stamp(canvas, elements, size, partial(draw_svg, canvas, svg), box)


def picture(
    canvas: Canvas, path: str | None, box: Box, how: str = "fit", longest: int = 900
) -> bool:
    """Draw a picture to `fit`, `cover` or `stretch` over the box. Return False if it is broken."""
    try:
        if not path:
            return False
        image = open_picture(Path(path), longest)
    except BadFile:
        return False
    if how == "fit":
        box = box.fitting(*image.size)
    elif how == "cover":
        scale = max(box.width / image.width, box.height / image.height)
        box = Box.around(box.middle, image.width * scale, image.height * scale)
    canvas.drawImage(_embedded(image), *box, mask="auto")
    return True


def _embedded(image: Image.Image) -> ImageReader:
    """Return a picture for the PDF. A large scan becomes a JPEG, at a tenth of the size."""
    if max(image.size) <= 900:
        return ImageReader(image)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, CREAM), image).convert("RGB")
    flat.save(file := BytesIO(), "JPEG", quality=90)
    return ImageReader(BytesIO(file.getvalue()))


def sign(canvas: Canvas, name: str, box: Box, ink: str = INK, fill: str = CREAM) -> None:
    period = war.period if (war := in_print.get()) else None
    elements = drawing("art", name if has_drawing("art", name) else "letter", period)
    _drawing(canvas, elements.replace("INK", ink).replace("FILL", fill), (100, 100), box)


def emblem(canvas: Canvas, scenario: Scenario, faction: str, box: Box) -> None:
    spec = scenario.factions[faction]

    def draw(whole: Box) -> None:
        own = is_path(spec.emblem)
        if not (own and picture(canvas, spec.emblem, whole, longest=300)):
            sign(canvas, "star" if own else spec.emblem, whole, ink_on(spec.colour), spec.colour)

    stamp(canvas, ("emblem", faction), (100, 100), draw, box)


def medallion(canvas: Canvas, scenario: Scenario, who: str, box: Box) -> None:
    def draw(whole: Box) -> None:
        canvas.saveState()
        clip(canvas, whole.inset(3), oval=True)
        canvas.setFillColor(CREAM)
        canvas.rect(*whole, stroke=0, fill=1)
        if not picture(canvas, scenario.people[who].portrait, whole.inset(5), "cover", 600):
            _drawing(canvas, portrait_drawing(scenario, who), (100, 120), Box(5, 3, 90, 108))
        canvas.restoreState()
        side = colour_of(scenario, who)
        for inset, colour, pen in ((4, INK, 8), (4, side, 5), (8, GOLD, 1.4)):
            ring = whole.inset(inset)
            canvas.setStrokeColor(colour)
            canvas.setLineWidth(pen)
            canvas.ellipse(ring.x, ring.y, ring.right, ring.top)

    stamp(canvas, ("portrait", who), (100, 120), draw, box)


def vignette(
    scenario: Scenario, name: str, own: str | None, emblem: str, canvas: Canvas, box: Box
) -> None:
    """Draw a card's `own` picture, or the named one, or one for the emblem."""
    if not picture(canvas, own, box):
        _drawing(canvas, vignette_drawing(scenario, name, emblem), (240, 140), box)
