"""Type and SVG art as surfaces, rendered at their real pixel size and kept."""

from bisect import bisect_right
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame

from ...art import drawings
from ...scenario.resources import shipped_folder

_WIDEST = "alegreya-bold"


@lru_cache(maxsize=128)
def font(face: str, pixels: int) -> pygame.Font:
    return pygame.Font(shipped_folder("assets") / "fonts" / f"{face}.woff", max(1, pixels))


@lru_cache(maxsize=4096)
def _face_for(text: str, face: str) -> str:
    """Return a font that has this text's letters. The headings' font has only western ones."""
    if text.isascii():
        return face
    empty_box, *glyphs = font(face, 200).metrics(f"\ufdd0{text}")
    return _WIDEST if empty_box in glyphs else face


def _font_for(text: str, face: str, pixels: int) -> pygame.Font:
    return font(_face_for(_legible(text), face), pixels)


def _legible(text: str) -> str:
    """Return text that pygame can draw. A file's name may hold bytes that are not UTF-8."""
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=4096)
def width(text: str, face: str, pixels: int) -> int:
    return _font_for(text, face, pixels).size(_legible(text))[0]


def _fitting(text: str, face: str, pixels: int, room: int) -> int:
    """Return how many of a text's first letters fit, and at least one."""
    measure, text = _font_for(text, face, pixels).size, _legible(text)
    return max(1, bisect_right(range(1, len(text) + 1), room, key=lambda n: measure(text[:n])[0]))


@lru_cache(maxsize=256)
def cut_to(text: str, face: str, pixels: int, room: int) -> str:
    if width(text, face, pixels) <= room:
        return text
    return text[: _fitting(text, face, pixels, room - width("…", face, pixels))].rstrip() + "…"


@lru_cache(maxsize=768)
def lettering(text: str, face: str, pixels: int, colour: str, halo: str = "") -> pygame.Surface:
    """Return one line of text as a picture. A halo keeps it legible over roads."""
    # pygame refuses letters that take no room.
    text = _legible(text) if width(text, face, pixels) else ""
    letters = _font_for(text, face, pixels).render(text, True, colour)
    if not halo:
        return letters
    edge = max(1, pixels // 10)
    shadow = _font_for(text, face, pixels).render(text, True, halo)
    haloed = pygame.Surface(letters.get_rect().inflate(2 * edge, 2 * edge).size, pygame.SRCALPHA)
    haloed.fblits(
        (shadow, (x, y)) for x in range(0, 3 * edge, edge) for y in range(0, 3 * edge, edge)
    )
    haloed.blit(letters, (edge, edge))
    return haloed


@lru_cache(maxsize=2048)
def wrapped(text: str, face: str, pixels: int, room: int) -> tuple[str, ...]:
    def measure(line: str) -> tuple[int, int]:
        return _font_for(line, face, pixels).size(line)

    lines = []
    for paragraph in _legible(text).split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and measure(longer)[0] > room:
                lines.append(line)
                longer = word
            while len(longer) > 1 and measure(longer)[0] > room:  # a path, say
                letters = _fitting(longer[:300], face, pixels, room)
                lines.append(longer[:letters])
                longer = longer[letters:]
            line = longer
        lines.append(line)
    return tuple(lines)


def rendered(elements: str, width: int, height: int, view_box: str = "") -> pygame.Surface:
    box = view_box or f"0 0 {width} {height}"
    svg = f'<svg viewBox="{box}" width="{width}" height="{height}">{elements}</svg>'
    return _raster(svg, (width, height))


def _raster(svg: str, size: tuple[int, int]) -> pygame.Surface:
    return for_the_screen(pygame.image.load_sized_svg(BytesIO(svg.encode()), size))


def for_the_screen(image: pygame.Surface) -> pygame.Surface:
    """Return a picture in the screen's own pixel format, which blits several times faster."""
    return image.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


drawing = lru_cache(maxsize=512)(rendered)


@lru_cache(maxsize=512)
def art(name: str, pixels: int, ink: str, fill: str, period: str | None = None) -> pygame.Surface:
    """Return a square picture from assets/art, where INK and FILL stand for its two colours."""
    coloured = drawings.drawing("art", name, period).replace("INK", ink).replace("FILL", fill)
    return rendered(coloured, max(1, pixels), max(1, pixels), "0 0 100 100")


@lru_cache(maxsize=256)
def circle(radius: int, colour: str, pen: int) -> pygame.Surface:
    """Return a ring, or with no pen, a disc."""
    middle = radius + 1
    paint = f'fill="none" stroke="{colour}" stroke-width="{pen}"' if pen else f'fill="{colour}"'
    shape = f'<circle cx="{middle}" cy="{middle}" r="{radius - pen / 2}" {paint}/>'
    return rendered(shape, 2 * middle, 2 * middle)


def write_png(surface: pygame.Surface, path: Path) -> None:
    with path.open("wb") as file:
        pygame.image.save(surface, file, "picture.png")
