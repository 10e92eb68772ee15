"""A scenario as a card: its map, how long and how hard it is, and the player's best."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from ....atlas.projection import chart
from ....saves.catalogue import catalogue
from ....saves.player_record import FinishedGame
from ....saves.scenario_list import Offer
from ....scenario import Scenario
from ....scenario.files.archive import is_package
from ....text.grade import STARS
from ...map.portraits import medallion
from ...ui import pictures, sprites
from ...ui.canvas import Box, Canvas
from ...ui.theme import ALARM, ASIDE, BODY, HEADING, INK, RULE, SMALL
from ...ui.widgets import cut_bottom, cut_left, cut_top, stars, tile

_HARDNESS = ("Fair", "Testing", "Hard")


class _Sketch(NamedTuple):
    """SVG elements, and between them the board's own picture."""

    beneath: str = ""
    picture: str = ""
    box: tuple[float, ...] = ()
    above: str = ""


def _sketch(scenario: Scenario) -> _Sketch:
    """Return the board in a square of 100, with its roads and the threatened ports."""
    flat, board = chart(scenario.board), scenario.board
    frame, viewport = flat.fit(100, 100, margin=4), "#7f9a98" if flat.has_coast else "#eadcb4"
    parts = [f'<rect width="100" height="100" fill="{viewport}"/>']
    for kind, fill in (("foreign", "#b9b89c"), ("land", "#eadcb4")):
        rings = (ring for shape in flat.shapes if shape.kind == kind for ring in shape.rings)
        lines = (map(frame.at, ring[:: 1 + len(ring) // 400]) for ring in rings)
        # One path, so that a hole stays sea.
        shore = "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in at) + "Z" for at in lines)
        parts.append(f'<path d="{shore}" fill="{fill}" stroke="#4a3a26" stroke-width=".6"/>')
    land, parts = "".join(parts), []
    at = {town: "{:.1f} {:.1f}".format(*frame.at(place)) for town, place in flat.towns.items()}
    roads = "".join(f"M{at[a]}L{at[b]}" for a in at for b in board.neighbours[a] if a < b)
    parts.append(f'<path d="{roads}" fill="none" stroke="#8a6f48" stroke-width=".5"/>')
    dot = '<circle transform="translate({})" r="{}" fill="{}" stroke="#fbf4df" stroke-width=".8"/>'
    ports = {port for expedition in scenario.expeditions.values() for port in expedition.ports}
    parts += [dot.format(at[port], 2.4, scenario.sides.french_flag[0]) for port in sorted(ports)]
    parts.append(dot.format(at[board.capital], 3.4, scenario.sides.british_colour))
    if not (own := flat.picture):
        return _Sketch(land + "".join(parts))
    (left, top), (right, bottom) = map(frame.at, (own.north_west, own.south_east))
    return _Sketch(land, own.path, (left, top, right - left, bottom - top), "".join(parts))


@lru_cache(maxsize=32)
def _drawn(sketch: _Sketch, picture: pygame.Surface | None, side: int) -> pygame.Surface:
    image = sprites.rendered(sketch.beneath, side, side, "0 0 100 100")
    if picture:
        pictures.stretch(picture, image, Box([each * side / 100 for each in sketch.box]))
    if sketch.above:
        image.blit(sprites.rendered(sketch.above, side, side, "0 0 100 100"))
    return image


class ScenarioCard:
    def __init__(self, offer: Offer, games: Sequence[FinishedGame]) -> None:
        self.offer, self.games = offer, games
        shipped = isinstance(offer.source, str)
        self.is_own = not shipped
        self._listing = catalogue().scenarios.get(offer.name) if shipped else None
        self._sketch = _sketch(offer.scenario) if offer.scenario else _Sketch()
        self._packed = not shipped and is_package(Path(offer.source))
        titled = shipped or self._packed
        self._label = offer.scenario.title if offer.scenario and titled else offer.name
        levels = offer.scenario.difficulties.values() if offer.scenario else ()
        rank = {level.name: place for place, level in enumerate(levels)}
        wins = (game for game in games if game.won)
        self._best = max(wins, key=lambda g: (rank.get(g.level, 0), g.stars), default=None)

    @property
    def shelf(self) -> str:
        return self._listing.shelf if self._listing else "Your own scenarios"

    def draw(self, canvas: Canvas, box: Box, choose: Callable[[], object], *, down: bool) -> None:
        scenario, large = self.offer.scenario, 1.3 if box.height > 95 else 1
        box = tile(canvas, f"scenario:{self.offer.name}", box, choose, down=down)
        if scenario and box.width - box.height > 230:
            side = box.height - 4
            self._picture(canvas, Box(box.left, box.top + 2, side, side), scenario)
            cut_left(box, box.height + 12)
        title = cut_top(box, 19 * large**2)
        canvas.text(self._label, title.midleft, HEADING.at(18 * large**2), room=box.width)
        if scenario is None:
            canvas.text("Broken", cut_top(box, 20).midleft, SMALL.at(14).in_(ALARM))
            return
        foot = cut_bottom(box, 16 * large)
        foot.width -= self._standing(canvas, foot) + 6
        self._facts(canvas, foot)
        words = self._listing.differs if self._listing else scenario.subtitle[:60]
        style = BODY.at(13 if canvas.cramped else 13 * large)
        canvas.paragraph(words, box.topleft, box.width, style)

    def _standing(self, canvas: Canvas, row: Box) -> float:
        """Draw the player's best at the right of a row, and return its width."""
        if best := self._best:
            return stars(canvas, (row.right - 14.7 * STARS, row.centery), best.stars, STARS, 14)
        return canvas.text("No win yet" if self.games else "", row.midright, ASIDE, "right")

    def _picture(self, canvas: Canvas, box: Box, scenario: Scenario) -> None:
        own, side = pictures.small_picture(self._sketch.picture), max(1, canvas.px(box.height))
        canvas.stamp(_drawn(self._sketch, own, side), box.center)
        canvas.outline(box, INK)
        painted = (n for n, each in scenario.generals.items() if each.portrait or scenario.period)
        if face := self._listing.face if self._listing else next(painted, ""):
            high = box.height * 0.52
            at = box.right - high * 0.28, box.bottom - high * 0.46
            medallion(canvas, scenario, face, at, high)

    def _facts(self, canvas: Canvas, row: Box) -> None:
        if not (listing := self._listing):
            author = self.offer.scenario.author if self.offer.scenario else None
            words = f"by {author}" if author else self.offer.name if self._packed else ""
            canvas.text(words, row.midleft, SMALL.at(13.5), room=row.width)
            return
        width = canvas.text(f"{listing.minutes} min", row.midleft, SMALL.at(13.5))
        left = row.left + width + 14
        for pip in range(len(_HARDNESS)):
            full = pip < listing.difficulty
            canvas.circle(
                (left + 9 * pip, row.centery), 3.6, INK if full else RULE, 0 if full else 1
            )
        canvas.text(_HARDNESS[listing.difficulty - 1], (left + 27, row.centery), SMALL.at(13.5))
