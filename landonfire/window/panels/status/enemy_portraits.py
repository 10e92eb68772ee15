"""The rows of enemy portraits: the armies to be beaten, and the leaders to be taken."""

from typing import NamedTuple

from ....rules.queries import View
from ....text import glossary
from ....text.scenario_rules import leader_lines
from ....world.kinds import PieceKind
from ...map.portraits import WIDTH, medallion
from ...ui.canvas import Box, Canvas, Tip
from ...ui.theme import ASIDE, GOLD, INK, STRONG
from ..decorations import BRASS, CREAM, DIM, dim_portrait

PORTRAITS_HEIGHT = 54
_FACE = 35
_EMPTY = (
    f'<ellipse cx="50" cy="60" rx="46" ry="56" fill="#2a1d14" stroke="{BRASS}" stroke-width="3"/>'
)
_STRUCK = "".join(
    f'<path d="M12 106L88 14" stroke="{colour}" stroke-width="{pen}" stroke-linecap="round"/>'
    for colour, pen in ((INK, 17), (GOLD, 10))
)


class PortraitSlot(NamedTuple):
    tip: Tip
    who: str = ""
    done: bool = False  # beaten, or taken
    absent: bool = False  # known of, but not yet in the field
    label: str = ""  # of an empty place

    def told(self) -> Tip:
        return self.tip


def _armies(view: View) -> list[PortraitSlot]:
    scenario, wanted = view.scenario, view.scenario.endings.victories
    goal = f"Destroy {glossary.armies(scenario, wanted)} to win."
    places = []
    for name in (*view.destroyed, *view.french):
        beaten = name in view.destroyed
        tip = Tip(
            scenario.expeditions[name].name, ["Beaten.", goal] if beaten else [goal], rule="1.1"
        )
        at_sea = not beaten and view.french[name].town is None
        places.append(PortraitSlot(tip, name, done=beaten, absent=at_sea))
    return (places + [PortraitSlot(Tip("Armies beaten", [goal], rule="1.1"))] * wanted)[:wanted]


def _leaders(view: View) -> list[PortraitSlot]:
    scenario = view.scenario

    def tip(name: str, state: str) -> Tip:
        leader, more = scenario.leaders[name], name not in view.captured
        lines = [state, *leader_lines(view, name)] if more else [state]
        return Tip(leader.name, lines, aside=leader.history, rule="11.2")

    places = [PortraitSlot(tip(name, "Captured."), name, done=True) for name in view.captured]
    for name, piece in (*view.leaders.items(), *view.pieces_of("awaited").items()):
        where = f"At {glossary.town(scenario, piece.town)}. " if piece.town else ""
        state = where + PieceKind.kinds[piece.kind].words(scenario, piece)
        places.append(PortraitSlot(tip(name, state), name, absent=not (piece.town and piece.risen)))
    turns = [*scenario.leadership.turns, *filter(None, (r.turn for r in scenario.leaders.values()))]
    for turn in [t for t in sorted(turns)[len(places) : len(scenario.leaders)] if t > view.turn]:
        line = f"He will rise in turn {turn}, and you will hear of him a turn before."
        places.append(PortraitSlot(Tip("A leader", [line], rule="11.2"), label=str(turn)))
    return places


def draw_enemy_portraits(canvas: Canvas, box: Box, view: View) -> None:
    armies, leaders = _armies(view), _leaders(view)
    share = min(0.6, max(0.42, len(armies) / max(1, len(armies) + len(leaders))))
    width = box.width * (share if armies and leaders else bool(armies))
    if armies:
        title = f"To win, beat {len(armies)}"
        row = Box(box.topleft, (width - 8, box.height))
        _draw_row(canvas, view, row, "victories", title, armies)
    if leaders:
        rest = Box(box.left + width, box.top, box.width - width, box.height)
        _draw_row(canvas, view, rest, "leaders", f"Leaders: {len(view.captured)} taken", leaders)


def _draw_row(
    canvas: Canvas, view: View, box: Box, key: str, title: str, places: list[PortraitSlot]
) -> None:
    canvas.hot(f"meter:{key}", box, tip=places[-1].told, group="meters")
    style = STRONG.at(12.5).in_(GOLD) if key == "victories" else ASIDE.in_(CREAM)
    canvas.text(title, (box.left, box.top + 7), style, room=box.width)
    width = _FACE * WIDTH
    step = min(width + 3, (box.width - width) / max(1, len(places) - 1))
    for number, place in enumerate(places):
        oval = Box(box.left + number * step, box.top + 16, width, _FACE)
        canvas.hot(f"meter:{key}:{number}", oval, tip=place.told, group="meters")
        if place.who:
            medallion(canvas, view.scenario, place.who, oval.center, _FACE)
        else:
            canvas.svg(_EMPTY, oval, "0 0 100 120")
            canvas.text(place.label or "?", oval.center, ASIDE.at(14).in_(DIM), "centre")
        if place.absent:
            dim_portrait(canvas, oval)
        if place.done:
            canvas.svg(_STRUCK, oval, "0 0 100 120")
