"""The picture of a battle: its ground, its commanders and its two lines."""

from collections.abc import Iterator, Mapping
from functools import partial

import pygame

from ....rules.queries import View, terrain_of
from ....scenario.phrasing import counted, listed
from ...map.portraits import WIDTH, medallion
from ...map.tooltips import french_tip, general_tip
from ...ui.canvas import Box, Canvas
from ...ui.theme import BRIGHT, HEADING, INK, STRONG
from ..decorations import dim_portrait
from .landscape import landscape
from .troops import (
    FALL,
    VOLLEY,
    BattleLine,
    draw_fallen,
    draw_haze,
    draw_lines,
    draw_pikes,
    uniforms,
)

_REHEARSED = 16  # instants of a volley


def _ovals(field: Box, line: BattleLine) -> Iterator[tuple[str, Box]]:
    """Yield the oval for each commander's portrait, in his side's corner. The first comes last."""
    names, edge = line.side.commanders, field.centerx - line.facing * (field.width / 2 - 10)
    face = min(field.height * 0.235, field.width * 0.16) * (1 if len(names) < 3 else 0.86)
    width = face * WIDTH
    step = min(width + 2, (field.width * 0.43 - width) / max(1, len(names) - 1))
    for number, name in reversed(list(enumerate(names))):
        oval = Box(0, field.top + 8, width, face)
        oval.centerx = edge + line.facing * (width / 2 + number * step)
        yield name, oval


def _warm_sprite_cache(scale: float, box: Box, lines: list[BattleLine]) -> Iterator[None]:
    """Draw a battle off screen, a step at a time, so that every sprite is cached when needed."""
    scrap = Canvas(pygame.Surface((1, 1)), scale)
    everyone = [unit.id for line in lines for unit in line.side.units]
    for step in range(_REHEARSED):
        firing = [line._replace(fired=VOLLEY * step / _REHEARSED, arm="") for line in lines]
        draw_lines(scrap, box, firing, {})
        yield
        draw_lines(scrap, box, lines, dict.fromkeys(everyone, FALL * (step + 1) / _REHEARSED))
        yield


def _draw_dusk(sheet: Canvas, dusk: float) -> None:
    if dusk:
        sheet.veil(sheet.box, "#e07a28", 0.3 * min(dusk, 1 - dusk / 2))
        sheet.veil(sheet.box, "#171433", 0.62 * dusk**2)
    if dusk > 0.6:
        sheet.art("moon", (sheet.box.width * 0.62, 26), 26, BRIGHT, BRIGHT)


class Battlefield:
    """The picture of one battle. What lies still is cached, so a volley redraws only figures."""

    def __init__(self, town: str) -> None:
        self._town = town
        self._still: tuple[object, pygame.Surface] | None = None
        self.rehearsal: Iterator[None] = iter(())

    def draw(
        self,
        canvas: Canvas,
        box: Box,
        view: View,
        lines: list[BattleLine],
        rounds: int,
        falling: Mapping[int, float],
        dusk: float,
    ) -> None:
        """Draw the field. `dusk` is how far the light has gone, from 0 to 1."""
        scenario, bands = view.scenario, len(view.bands.get(self._town, ()))
        area, present = canvas.pixels(box), {*view.generals, *view.french}
        wanted = (
            area.size,
            [line.side for line in lines],
            rounds,
            set(falling),
            present,
            bands,
            dusk,
        )
        if not self._still or self._still[0] != wanted:
            terrain = terrain_of(scenario, self._town) if scenario.battle else "plain"
            ground = landscape(self._town, terrain, area.size, spire=not scenario.period)
            sheet = Canvas(ground.copy(), canvas.scale)
            draw_pikes(sheet, sheet.box, bands, uniforms(scenario)[2])
            draw_haze(sheet, sheet.box, 0 if scenario.period == "sword" else rounds)
            draw_fallen(sheet, sheet.box, lines, falling)
            _draw_dusk(sheet, dusk)
            for name, oval in (each for line in lines for each in _ovals(sheet.box, line)):
                medallion(sheet, view.scenario, name, oval.center, oval.height)
                if name not in present:
                    dim_portrait(sheet, oval)
            if not self._still:
                self.rehearsal = _warm_sprite_cache(canvas.scale, box, lines)
            self._still = wanted, sheet.surface
        canvas.surface.blit(self._still[1], area)
        with canvas.clipped(box):
            draw_lines(canvas, box, lines, falling)
        canvas.outline(box, INK, 1.5)
        for line in lines:
            _name(canvas, box, view, line)


def _name(canvas: Canvas, field: Box, view: View, line: BattleLine) -> None:
    scenario, side, ours, top = view.scenario, line.side, line.facing > 0, field.top
    for name, oval in _ovals(field, line):
        top = oval.bottom
        if name in view.generals or name in view.french:
            tip = partial(general_tip if ours else french_tip, view, name)
            canvas.hot(f"line:{name}", oval, tip=tip, group="commanders")
    who = [(scenario.generals.get(n) or scenario.expeditions[n]).name for n in side.commanders]
    everyone = f"The {scenario.sides.british if ours else scenario.sides.french}"
    lost = f", {side.fallen} lost" if side.fallen else ""
    rows = (
        (top + 14, listed(who) if len(who) < 3 else everyone, HEADING.at(19)),
        (top + 32, counted(side.standing, "regiment") + lost, STRONG.at(15)),
    )
    room = min(field.width * 0.42, max(canvas.width_of(text, style) for _, text, style in rows))
    # Woods and walls stand behind the names, which need a plate to be read.
    plate = Box(field.left + 5 if ours else field.right - 21 - room, top + 2, room + 16, 40)
    canvas.fill(plate, BRIGHT, 3)
    canvas.outline(plate, INK, 1, 3)
    for y, text, style in rows:
        canvas.text(text, (plate.centerx, y), style, "centre", room=room)
