"""Work out where a board's background picture lies on the globe."""

from dataclasses import replace
from math import cos, radians
from pathlib import Path

from ..scenario import BadFile
from ..scenario.board import Background, Board
from ..scenario.files.pictures import picture_size
from ..scenario.globe import unwrapped_longitudes

_ROOM = 0.14  # around the towns, as a share of their spread


def placed_background(board: Board) -> Background | None:
    """Return the background with all four edges set, or None if it cannot be drawn."""
    if not (background := board.background):
        return None
    try:
        width, height = picture_size(Path(background.picture))
    except BadFile:
        return None
    if background.north is not None:
        return background
    lats = [town.lat for town in board.towns.values()]
    lons = unwrapped_longitudes(board.towns.values())
    lat, lon = (max(lats) + min(lats)) / 2, (max(lons) + min(lons)) / 2
    narrowing = cos(radians(board.centre.lat if board.centre else sum(lats) / len(lats)))
    high, wide = max(lats) - min(lats), (max(lons) - min(lons)) * narrowing
    room = 2 * _ROOM * max(high, wide, 0.01)
    degrees = max((high + room) / height, (wide + room) / width)  # for each pixel
    up, across = degrees * height / 2, degrees * width / 2 / narrowing
    return replace(background, north=lat + up, south=lat - up, west=lon - across, east=lon + across)
