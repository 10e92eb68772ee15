"""A scenario's own pictures as surfaces. One that cannot be read is None."""

from functools import lru_cache
from pathlib import Path

import pygame

from ...scenario import BadFile
from ...scenario.files.documents import file_version
from ...scenario.files.pictures import open_picture
from . import sprites

_SMALL, _LARGE = 900, 4096  # the most pixels a side that are kept: of a card, and of a map
_EDGE = "#241a10"


def _read(path: str, _edition: object, longest: int) -> pygame.Surface | None:
    try:
        picture = open_picture(Path(path), longest)
    except BadFile:
        return None
    return sprites.for_the_screen(pygame.image.frombytes(picture.tobytes(), picture.size, "RGBA"))


_small, _large = lru_cache(maxsize=48)(_read), lru_cache(maxsize=1)(_read)


def small_picture(path: str | None) -> pygame.Surface | None:
    """Return a small copy of a picture. It is the same surface until the file changes."""
    return _small(path, file_version(Path(path)), _SMALL) if path else None


def large_picture(path: str) -> pygame.Surface | None:
    return _large(path, file_version(Path(path)), _LARGE)


def cropped(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """Return a picture cropped to `size`. More goes from its foot, since faces are at the top."""
    scale = min(picture.width / size[0], picture.height / size[1])
    width, height = (max(1, int(side * scale)) for side in size)
    part = (picture.width - width) // 2, (picture.height - height) // 4, width, height
    return pygame.transform.smoothscale(picture.subsurface(part), size)


def stretch(picture: pygame.Surface, sheet: pygame.Surface, box: pygame.FRect) -> None:
    """Draw it to fill a box of pixels. Only the part that is on the sheet is scaled."""
    if not (seen := box.clip(sheet.get_rect())):
        return
    across, down = box.width / picture.width, box.height / picture.height
    part = pygame.Rect(
        (seen.x - box.x) / across, (seen.y - box.y) / down, seen.w / across + 2, seen.h / down + 2
    ).clip(picture.get_rect())
    # When one of its pixels is larger than the sheet, it is enough to fill the sheet.
    size = min(part.w * across, 3 * sheet.width), min(part.h * down, 3 * sheet.height)
    scaled = pygame.transform.smoothscale(picture.subsurface(part), [round(side) for side in size])
    corner = max(-sheet.width, box.x + part.x * across), max(-sheet.height, box.y + part.y * down)
    sheet.blit(scaled, [round(each) for each in corner])


def standing(picture: pygame.Surface, pixels: int) -> pygame.Surface:
    """Return a square in which a figure stands, as tall as one of the game's own."""
    square = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    figure = picture.subsurface(picture.get_bounding_rect(32) or picture.get_rect())
    room = figure.get_rect().fit(square.get_rect().scale_by(0.78))
    fitted = pygame.transform.smoothscale(figure, (max(1, room.w), max(1, room.h)))
    square.blit(fitted, fitted.get_rect(midbottom=square.get_rect().midbottom))
    return square


@lru_cache(maxsize=128)
def badge(picture: pygame.Surface, pixels: int, colour: str) -> pygame.Surface:
    """Return a round counter. A cut-out stands on the colour, and a photo is ringed by it."""
    disc = f'<circle cx="50" cy="50" r="46" fill="{colour}" stroke="{_EDGE}" stroke-width="6"/>'
    counter = sprites.rendered(disc, pixels, pixels, "0 0 100 100")
    if picture.get_at((0, 0)).a < 128:
        figure = picture.subsurface(picture.get_bounding_rect(32) or picture.get_rect())
        room = figure.get_rect().fit(counter.get_rect().scale_by(0.66))
        face = pygame.transform.smoothscale(figure, (max(1, room.w), max(1, room.h)))
    else:
        face = cropped(picture, (max(1, round(pixels * 0.7)),) * 2)
        circle = '<circle cx="1" cy="1" r="1" fill="#fff"/>'
        mask = sprites.rendered(circle, *face.size, "0 0 2 2")
        face.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    counter.blit(face, face.get_rect(center=counter.get_rect().center))
    return counter


@lru_cache(maxsize=64)
def framed(picture: pygame.Surface, size: tuple[int, int], ink: str) -> pygame.Surface:
    """Return a picture within a fine rule, like a plate in a book."""
    plate = cropped(picture, size)
    pygame.draw.rect(plate, ink, plate.get_rect(), max(1, size[0] // 200))
    return plate
