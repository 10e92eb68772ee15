"""A new game: its scenario, level, seed and players."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ....saves.catalogue import catalogue
from ....saves.game_codes import Terms
from ....saves.player_record import read_record
from ....saves.scenario_list import Offer, available_scenarios
from ....saves.user_folder import scenarios_folder
from ....scenario import Scenario
from ....scenario.levels import ladder
from ....scenario.phrasing import counted, listed
from ....text.adversary import rule_words
from ...map.portraits import medallion
from ...ui.canvas import Box, Canvas, Dress, Point, Tip
from ...ui.scrolling import Passage, Reader, Scroller
from ...ui.theme import ALARM, ASIDE, BODY, HEADING, SCARLET, SMALL, STRONG
from ...ui.widgets import Field, button, cut_bottom, cut_top, options, split_columns, tile
from ..dialog import BACK, Choice, Page
from ..menus.record import warn_of_damage
from ..menus.saved_games import show_folder
from ..screen import ScreenStack
from .ladder import Ladder
from .launch import goal, launch
from .optional_rules import OptionalRules
from .players import Party, Players
from .scenario_card import ScenarioCard

_HEADING = 26


def _page(offer: Offer) -> list[Passage]:
    if offer.scenario is None:
        title = Passage("This scenario cannot be played", HEADING.at(22).in_(ALARM))
        return [title, *(Passage(fault, BODY) for fault in offer.faults)]
    parts = (
        (offer.scenario.title, HEADING.at(26)),
        (f"by {offer.scenario.author}" if offer.scenario.author else "", ASIDE.at(15)),
        (offer.scenario.briefing, BODY.at(15.5)),
        (goal(offer.scenario), STRONG.at(15.5)),
    )
    return [Passage(text, style) for text, style in parts if text]


def _levels(scenario: Scenario) -> dict[str, str]:
    """Return the levels that can be chosen, which leaves out the ladder's and the coach's."""
    rungs = [*ladder(scenario), catalogue().first_level]
    return {name: each.name for name, each in scenario.difficulties.items() if name not in rungs}


def _balanced_level(scenario: Scenario) -> str:
    """Return the level that changes nothing, which is what the workshop measures, or else ""."""
    return next((name for name in _levels(scenario) if not scenario.difficulties[name].set), "")


class _Row(NamedTuple):
    heading: str  # of the shelf that begins with this row
    cards: Sequence[ScenarioCard]

    @property
    def height(self) -> float:
        return 84 + _HEADING * bool(self.heading) if self.cards[0].shelf else 124


def _rows(cards: Sequence[ScenarioCard], columns: int) -> Iterator[_Row]:
    for heading, alike in groupby(cards, lambda card: card.shelf):
        shelf = list(alike)
        for first in range(0, len(shelf), columns):
            yield _Row("" if first else heading, shelf[first : first + columns])


class NewGame(Page):
    figure_height = 548
    scroller: Scroller
    field: Field

    def __init__(self, stack: ScreenStack, chosen: str = "") -> None:
        begin = Choice("begin", "Take command", self._begin, closes=False)
        show = partial(show_folder, stack, scenarios_folder())
        folder = Choice("folder", "Your own scenarios…", show, closes=False)
        super().__init__(stack, "A new game", [], [BACK, folder, begin], 1220)
        self._record, self.scroller, self._columns = read_record(), Scroller(), 0
        self._cards = [
            ScenarioCard(
                offer, self._record.of(offer.name, offer.scenario.title) if offer.scenario else []
            )
            for offer in available_scenarios()
        ]
        self._picked, self._party = "", Party(stack.settings.players)
        self.field, self._reading = Field(hint="Any", most=9, only="0123456789"), Box()
        named = (c for c in self._cards if c.offer.name == (chosen or stack.settings.scenario))
        self._choose(next(named, self._cards[0]))

    def update(self, now: float) -> bool:
        return warn_of_damage(self._stack, self._record)

    def wheel(self, at: Point, steps: int) -> None:
        (self._page if self._reading.collidepoint(at) else self.scroller).scroll(-steps)

    def _choose(self, card: ScenarioCard) -> None:
        self._card, self._offer, self._page = card, card.offer, Reader(_page(card.offer))
        self._adversary: str | None = None
        self._rules = set(card.offer.scenario.rules if card.offer.scenario else ())
        settings, scenario = self._stack.settings, card.offer.scenario
        if scenario and card.is_own and card.offer.name != settings.scenario:
            self._level = _balanced_level(scenario)
        else:
            self._level = self._picked or settings.level

    def _pick_level(self, level: str) -> None:
        self._level = self._picked = level

    @property
    def _offered_levels(self) -> dict[str, str]:
        levels = _levels(scenario) if (scenario := self._offer.scenario) else {}
        is_missing = scenario and levels and self._card.is_own and not _balanced_level(scenario)
        return {"": "As designed", **levels} if is_missing else levels

    @property
    def _chosen_level(self) -> str | None:
        levels = self._offered_levels
        likely = (name for name in (self._level, "normal", *levels) if name in levels)
        return next(likely, "") or None

    def _begin(self) -> None:
        offer, scenario = self._offer, self._offer.scenario
        changed = scenario and self._rules != set(scenario.rules)
        rules = tuple(sorted(self._rules)) if changed else None
        seed = int(self.field.text) if self.field.text else None
        terms = Terms(offer, self._chosen_level, rules, seed, self._adversary)
        if launch(self._stack, terms, self._party.commands(scenario) if scenario else {}):
            last = {"scenario": offer.name, "level": self._level, "players": self._party.names}
            self._stack.preferences.change(**last)

    def figure(self, canvas: Canvas, box: Box) -> None:
        columns = 1 if canvas.cramped else 2
        shelf = Box(box.topleft, (box.width * (0.37 if canvas.cramped else 0.61), box.height))
        page = Box(shelf.right + 10, box.top, box.width - shelf.width - 10, box.height)
        self._draw_shelves(canvas, shelf, columns)
        canvas.dress = Dress.of(self._offer.scenario)  # The shelves are of other wars.
        if scenario := self._offer.scenario:
            self._terms(canvas, cut_bottom(page, 146, 10).inflate(-10, 0).move(5, -6), scenario)
            if len(scenario.adversaries) > 1 and not scenario.adversary:
                self._draw_adversaries(
                    canvas, cut_bottom(page, 128 if page.height > 320 else 52, 4), scenario
                )
            elif page.height > 320:
                _draw_generals(canvas, cut_bottom(page, 100, 4), scenario)
        self._reading = page.copy()
        self._page.draw(canvas, page)

    def _draw_shelves(self, canvas: Canvas, box: Box, columns: int) -> None:
        """Draw the scenarios' cards under their headings. The flagship's has a row to itself."""
        rows = list(_rows(self._cards, columns))
        if columns != self._columns:
            self._columns = columns
            self.scroller.first = next(n for n, row in enumerate(rows) if self._card in row.cards)
        for _, (heading, cards), place in self.scroller.rows(canvas, box, rows, lambda r: r.height):
            if heading:
                style, at = HEADING.at(17).in_(SCARLET), cut_top(place, _HEADING).midleft
                canvas.text(heading, at, style, room=place.width)
            place.height -= 6
            cells = split_columns(place, columns if cards[0].shelf else 1, 8)
            for card, cell in zip(cards, cells, strict=False):
                card.draw(canvas, cell, partial(self._choose, card), down=card is self._card)

    def _draw_adversaries(self, canvas: Canvas, box: Box, scenario: Scenario) -> None:
        facing = scenario.adversaries[self._adversary].name if self._adversary else "drawn by lot"
        canvas.text(
            f"Your adversary: {facing}", cut_top(box, 24).midleft, STRONG.at(15), room=box.width
        )
        names = [None, *scenario.adversaries]
        for name, place in zip(names, split_columns(box, len(names)), strict=True):
            tip = Tip("Any of them", ["One is drawn as the game begins."])
            if spec := scenario.adversaries.get(name or ""):
                tip = Tip(spec.name, [rule_words(scenario, name or "")], aside=spec.history)
            choose, down = partial(setattr, self, "_adversary", name), name == self._adversary
            inner = tile(
                canvas,
                f"adversary:{name or 'any'}",
                place,
                choose,
                down=down,
                tip=partial(Tip, *tip),
            )
            if name:
                medallion(
                    canvas, scenario, name, inner.center, min(inner.height, inner.width * 1.2)
                )
            else:
                canvas.text("?", inner.center, HEADING.at(min(44, inner.height * 1.2)), "centre")

    def _open_ladder(self) -> None:
        self._stack.push(Ladder(self._stack, self._offer))

    def _terms(self, canvas: Canvas, box: Box, scenario: Scenario) -> None:
        stack, levels, about = self._stack, cut_top(box, 30, 4), cut_top(box, 40, 4)
        level = self._chosen_level
        if offered := self._offered_levels:
            options(canvas, "level", levels, offered, level or "", self._pick_level)
        if level:
            text = f"{scenario.difficulties[level].description[:100]} No level loads the dice."
            canvas.paragraph(text, about.topleft, about.width, ASIDE.at(13.5))
        rules, climb = split_columns(cut_top(box, 30, 6), 2, 6)
        if ladder(scenario):
            button(canvas, "ladder", climb, "Climb the ladder", self._open_ladder)
        else:
            rules.union_ip(climb)
        choose = partial(
            stack.push, OptionalRules(stack, self._rules, by_the_day=bool(scenario.battle))
        )
        button(canvas, "optional", rules, f"Optional rules: {len(self._rules) or 'none'}", choose)
        players, seed = split_columns(cut_top(box, 30), 2, 6)
        who = listed(list(self._party.names)) if self._party.count < 3 else ""
        edit = partial(stack.push, Players(stack, self._party, scenario))
        button(canvas, "players", players, f"{who or counted(self._party.count, 'player')}…", edit)
        canvas.text("Seed", (seed.left + 4, seed.centery), STRONG.at(15))
        seed.update(seed.left + 44, seed.top, seed.width - 44, seed.height)
        self.field.draw(canvas, "seed", seed, lambda: None, active=True)


def _draw_generals(canvas: Canvas, box: Box, scenario: Scenario) -> None:
    places = split_columns(box, len(scenario.generals))
    for (name, general), place in zip(scenario.generals.items(), places, strict=True):
        x, y = place.midtop
        medallion(canvas, scenario, name, (x, y + 36), min(72, place.width))
        canvas.text(general.name, (x, y + 83), SMALL.at(13.5), "centre", room=place.width)
