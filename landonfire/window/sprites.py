"""Type and SVG art as surfaces, rendered at their real pixel size and kept."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame

from ..scenario.resources import shipped


@lru_cache(maxsize=128)
def font(face: str, pixels: int) -> pygame.Font:
    return pygame.Font(shipped("assets") / "fonts" / f"{face}.woff", max(1, pixels))


@lru_cache(maxsize=2048)
def lettering(text: str, face: str, pixels: int, colour: str, halo: str = "") -> pygame.Surface:
    """One line. A halo keeps it legible over roads."""
    letters = font(face, pixels).render(text, True, colour)
    if not halo:
        return letters
    edge = max(1, pixels // 10)
    shadow = font(face, pixels).render(text, True, halo)
    haloed = pygame.Surface(letters.get_rect().inflate(2 * edge, 2 * edge).size, pygame.SRCALPHA)
    haloed.fblits(
        (shadow, (x, y)) for x in range(0, 3 * edge, edge) for y in range(0, 3 * edge, edge)
    )
    haloed.blit(letters, (edge, edge))
    return haloed


@lru_cache(maxsize=2048)
def wrapped(text: str, face: str, pixels: int, width: int) -> tuple[str, ...]:
    measure, lines = font(face, pixels).size, []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and measure(longer)[0] > width:
                lines.append(line)
                longer = word
            line = longer
        lines.append(line)
    return tuple(lines)


def rendered(elements: str, width: int, height: int, view_box: str = "") -> pygame.Surface:
    box = view_box or f"0 0 {width} {height}"
    svg = f'<svg viewBox="{box}" width="{width}" height="{height}">{elements}</svg>'
    return pygame.image.load_sized_svg(BytesIO(svg.encode()), (width, height))


drawing = lru_cache(maxsize=512)(rendered)


@lru_cache(maxsize=512)
def art(name: str, pixels: int, ink: str, fill: str) -> pygame.Surface:
    """A square picture from assets/art, where INK and FILL stand for its two colours."""
    svg = (shipped("assets") / "art" / f"{name}.svg").read_text(encoding="utf-8")
    coloured = svg.replace("INK", ink).replace("FILL", fill)
    return pygame.image.load_sized_svg(BytesIO(coloured.encode()), (max(1, pixels),) * 2)


def write_png(surface: pygame.Surface, path: Path) -> None:
    with path.open("wb") as file:
        pygame.image.save(surface, file, "picture.png")
