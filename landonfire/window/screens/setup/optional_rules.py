"""Choosing the optional rules of a new game."""

from collections.abc import Iterable
from functools import partial

from ....saves.catalogue import catalogue
from ....scenario.optional import OPTIONAL_RULES, changes_battles, why_not_together, with_needs
from ...ui.canvas import Box, Canvas, Tip
from ...ui.scrolling import Pane
from ...ui.theme import BODY, BRIGHT, HEADING, INK, STRONG
from ...ui.widgets import cut_top, split_columns, tile, toggle
from ..dialog import Choice, Page
from ..screen import ScreenStack

_ROW, _HEADING = 64, 28
_TICK = f'<path d="M3 7l3 4l5-8" fill="none" stroke="{BRIGHT}" stroke-width="2"/>'


def toggle_rule(rules: set[str], rule: str) -> set[str]:
    """Return the rules with one added, and all that it needs; or removed, with all that need it."""
    if rule in rules:
        return {each for each in rules if rule not in with_needs([each])}
    return {each for each in rules if not why_not_together([each, rule])}.union(with_needs([rule]))


class OptionalRules(Page):
    figure_height = 470
    scroller: Pane

    def __init__(self, stack: ScreenStack, rules: set[str], *, by_the_day: bool = False) -> None:
        """`rules` is changed in place. Some are left out if battles are fought `by_the_day`."""
        super().__init__(stack, "Optional rules", [], [Choice("back", "Done")], 1180)
        self._rules, self.scroller = rules, Pane()
        self._barred = {name for name in OPTIONAL_RULES if by_the_day and changes_battles(name)}

    def _set(self, rules: Iterable[str]) -> None:
        self._rules.clear()
        self._rules.update(rules)

    def figure(self, canvas: Canvas, box: Box) -> None:
        barred = self._barred
        groups = {n: each for n, each in catalogue().groups.items() if not barred >= {*each}}
        presets = {n: each for n, each in catalogue().presets.items() if barred.isdisjoint(each)}
        places = split_columns(cut_top(box, 30, 6), len(presets))
        for (label, rules), place in zip(presets.items(), places, strict=True):
            whole = set(with_needs(rules))
            choose = partial(self._set, whole)
            toggle(canvas, f"preset:{label}", place, label, choose, down=whole == self._rules)
        heights = [_HEADING + _ROW * len(group) for group in groups.values()]
        high = sum(heights) if canvas.cramped else max(heights)
        with self.scroller.showing(canvas, box, high + 8) as sheet:
            columns = (
                [sheet] * len(groups) if canvas.cramped else split_columns(sheet, len(groups), 12)
            )
            for (heading, group), column in zip(groups.items(), columns, strict=True):
                canvas.text(heading, cut_top(column, _HEADING).midleft, HEADING.at(19))
                for name in group:
                    self._rule(canvas, cut_top(column, _ROW - 4, 4), name)

    def _rule(self, canvas: Canvas, box: Box, name: str) -> None:
        rule = OPTIONAL_RULES[name]
        on = name in self._rules
        lines = [f"It brings in {OPTIONAL_RULES[rule.needs].name}."] if rule.needs else []
        lines += [f"It puts out {OPTIONAL_RULES[rule.excludes].name}."] if rule.excludes else []
        switch = partial(self._set, toggle_rule(self._rules, name))
        tip = partial(Tip, rule.name, lines) if lines else None
        box = tile(canvas, f"rule:{name}", box, switch, down=on, tip=tip)
        row = cut_top(box, 18)
        tick = Box(row.left + 1, row.top + 2, 14, 14)
        canvas.fill(tick, INK if on else BRIGHT, 2)
        canvas.outline(tick, INK, 1, 2)
        if on:
            canvas.svg(_TICK, tick, "0 0 14 14")
        canvas.text(rule.name, (row.left + 22, row.centery), STRONG.at(15), room=row.width - 22)
        canvas.paragraph(rule.summary, (box.left + 22, box.top), box.width - 22, BODY.at(13))
