"""The map's lighting, which shows the season and darkens as defeat comes near."""

from typing import NamedTuple

import pygame

from ....rules.queries import View

# What each season takes from the land's red, green and blue, and what it adds.
_SEASONS = {
    "Spring": ((16, 2, 20), (0, 0, 0)),
    "Summer": ((3, 8, 34), (0, 0, 0)),
    "Autumn": ((4, 22, 40), (0, 0, 0)),
    "Winter": ((0, 0, 0), (0, 6, 24)),
}
_DEPTHS = 10  # of gloom
_DUSK = (10, 12)  # cells of the picture that darkens the edges


class Lighting(NamedTuple):
    season: str
    gloom: int  # in tenths

    def next(self) -> "Lighting":
        seasons = [*_SEASONS, *_SEASONS]
        return self._replace(season=seasons[seasons.index(self.season) + 1])


def lighting_of(view: View) -> Lighting:
    """Return this turn's season, and the gloom of the track that is nearest to losing the game."""
    scenario, shares = view.scenario, [0.0]
    losing = (each for each in scenario.objectives.values() if each.outcome == "defeat")
    for condition in (condition for objective in losing for condition in objective.if_):
        if condition.track and (value := view.tracks.get(condition.track)) is not None:
            start = scenario.tracks[condition.track].start
            limit = condition.at_most if condition.at_least is None else condition.at_least
            if limit is not None and limit != start:
                shares.append((value - start) / (limit - start))
    season = list(_SEASONS)[(max(1, view.turn) - 1) % len(_SEASONS)]
    return Lighting(season, round(_DEPTHS * min(1, max(shares))))


class LitMaps:
    def __init__(self, engraving: pygame.Surface, land: pygame.Surface) -> None:
        self._engraving, self._land = engraving, land
        self._pictures: dict[Lighting, pygame.Surface] = {}
        self._dusk: pygame.Surface | None = None

    def picture(self, lighting: Lighting) -> pygame.Surface:
        """Return the map in this light. The last two are cached, for this turn and the next."""
        picture = self._pictures.pop(lighting, None) or self._painted(lighting)
        self._pictures = dict([*self._pictures.items()][-1:]) | {lighting: picture}
        return picture

    def _painted(self, lighting: Lighting) -> pygame.Surface:
        picture = self._engraving.copy()
        blends = (pygame.BLEND_RGB_SUB, pygame.BLEND_RGB_ADD)
        for tint, blend in zip(_SEASONS[lighting.season], blends, strict=True):
            if any(tint):
                wash = self._land.copy()
                wash.fill(tint, special_flags=pygame.BLEND_RGB_MIN)
                picture.blit(wash, special_flags=blend)
        if lighting.gloom:
            self._dusk = self._dusk or _dusk(picture.size)
            self._dusk.set_alpha(round(255 * lighting.gloom / _DEPTHS))
            picture.blit(self._dusk)
        return picture


def _dusk(size: tuple[int, int]) -> pygame.Surface:
    """Return a shadow that darkens the edges, and leaves the middle light enough to read."""
    cells, (wide, high) = pygame.Surface(_DUSK, pygame.SRCALPHA), _DUSK
    for x in range(wide):
        for y in range(high):
            out = min(1, (2 * x / (wide - 1) - 1) ** 2 + (2 * y / (high - 1) - 1) ** 2)
            cells.set_at((x, y), (round(96 - 56 * out), 24, 22, round(80 + 85 * out)))
    return pygame.transform.smoothscale(cells, size)
