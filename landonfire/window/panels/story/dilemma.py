"""A dilemma, or any other question that has no panel of its own: a card that fills the middle."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ....art.vignettes import is_woodcut
from ....rules.queries import Dialog, DialogOption, Order, choice_order, script_words
from ....scenario import Scenario
from ....text.descriptions import emblem_of
from ....text.scenario_rules import conditions_words
from ....text.tracks import track_moves
from ...session.advisor import Advisor
from ...session.controller import Controller
from ...ui.canvas import Box, Canvas
from ...ui.theme import ALARM, ASIDE, BODY, BRIGHT, GOLD, GREEN, INK, PAPER, STRONG, TITLE, Style
from ...ui.widgets import button, cut_bottom, cut_top, split_columns
from ..decorations import SHADOW, blank_card, block_hotspots, on_paper
from .announcement import draw_picture

_WIDTH, _PICTURE, _LEAST_PICTURE = 640, 250, 70
_HEAD, _CHROME = 32, 122  # of a course; and the title, the buttons and the margins

Line = tuple[str, Style]


class CourseCard(NamedTuple):
    option: DialogOption
    lines: Sequence[Line]


def _consequences(controller: Controller, order: Order, size: float) -> Iterator[Line]:
    """Yield the lines that say where a course would leave each track."""
    for move in track_moves(controller.shown, controller.consequences(order)):
        yield str(move), ASIDE.at(size)
        yield from ((str(mark), STRONG.at(size).in_(ALARM)) for mark in move.reached)
        ended = [mark.name or mark.words for mark in move.left]
        yield from ((f"It ends: {words}", STRONG.at(size).in_(GREEN)) for words in ended)


def _height(canvas: Canvas, course: CourseCard, width: float) -> float:
    return _HEAD + 12 + sum(canvas.height_of(*line, width - 20) + 3 for line in course.lines)


def draw_dilemma(
    canvas: Canvas,
    over: Box,
    controller: Controller,
    dialog: Dialog,
    advisor: Advisor,
    choose: Callable[[Order], object],
    look: Callable[[], object],
) -> None:
    block_hotspots(canvas, over)
    canvas.veil(over, SHADOW, 0.55)
    advised = advisor.advice.orders if advisor.advice else ()
    more = partial(_consequences, controller)
    foot = _draw_card(canvas, over, controller.scenario, dialog, more, choose, advised)
    draw_footer(canvas, foot, advisor, look)


def preview_dilemma(canvas: Canvas, over: Box, scenario: Scenario, name: str) -> None:
    """Draw a dilemma outside any game, with every course open."""
    event = scenario.events[name]
    words = {key: script_words(scenario, each.do) for key, each in event.choices.items()}
    options = tuple(
        DialogOption(choice_order(key), each.name, words[key] or "Nothing happens.")
        for key, each in event.choices.items()
    )

    def condition(order: Order, size: float) -> Iterator[Line]:
        if needs := event.choices[order.option].if_:
            yield f"Only if {conditions_words(scenario, needs)}.", ASIDE.at(size)

    dialog = Dialog(event.name, event.history, options, name)
    _draw_card(canvas, over, scenario, dialog, condition, lambda _: None, ())


def _draw_card(
    canvas: Canvas,
    over: Box,
    scenario: Scenario,
    dialog: Dialog,
    more: Callable[[Order, float], Iterable[Line]],
    choose: Callable[[Order], object],
    advised: Container[Order],
) -> Box:
    """Draw the card, with `more` under each course's words. Return the row for its buttons."""
    width, count = min(_WIDTH, over.width - 16) - 48, len(dialog.options)
    columns = count if count < 3 or (count == 3 and width > 560) else 3 if count > 4 else 2
    each = (width + 10) / columns - 10
    pictured = bool(dialog.picture or dialog.leader)
    told_as = dialog.sentences or [(option.detail,) for option in dialog.options]
    for size in (16, 15, 14, 13, 12, 11):  # the largest type that leaves room for the picture
        courses = [
            CourseCard(
                option,
                [
                    *((each, BODY.at(size)) for each in said if each),
                    *more(option.order, size - 1.5),
                ],
            )
            for option, said in zip(dialog.options, told_as, strict=True)
        ]
        rows = [courses[first : first + columns] for first in range(0, count, columns)]
        heights = [max(_height(canvas, course, each) for course in row) for row in rows]
        story = BODY.at(size)._replace(face=ASIDE.face)
        told = canvas.height_of(dialog.text, story, width - 30) + 10
        words = _CHROME + told + sum(heights) + 8 * len(rows)
        if (room := over.height - 16 - words) >= (150 if pictured and size > 13 else 0):
            break
    picture = min(_PICTURE, room) if pictured and room >= _LEAST_PICTURE else 0
    card = Box(0, 0, width + 48, words + picture)
    card.center = over.center
    colour = on_paper(scenario.sides.british_colour)
    blank_card(canvas, card, colour)
    box = card.inflate(-48, -36)
    if picture:
        event = scenario.events.get(dialog.picture)
        emblem, own = (emblem_of(event), event.picture) if event else ("", None)
        frame = cut_top(box, picture)
        is_own = is_woodcut(scenario, dialog.picture) or not dialog.leader
        name = dialog.picture if is_own else "prisoner"
        draw_picture(canvas, frame, scenario, name, emblem, dialog.leader, own)
    canvas.text(dialog.title, cut_top(box, 46).center, TITLE.at(2 * size + 2), "centre", room=width)
    canvas.paragraph(
        dialog.text, cut_top(box, told).move(15, 0).topleft, width - 30, story, "centre"
    )
    for row, height in zip(rows, heights, strict=True):
        for course, place in zip(
            row, split_columns(cut_top(box, height, 8), columns, 10), strict=False
        ):
            is_advised = course.option.order in advised
            _draw_course(canvas, place, course, colour, choose, advised=is_advised)
    return cut_bottom(box, 28)


def draw_footer(canvas: Canvas, row: Box, advisor: Advisor, look: Callable[[], object]) -> None:
    advised = advisor.advice and advisor.advice.orders
    left, right = split_columns(row.inflate(min(0, 400 - row.width), 0), 2, 10)
    button(canvas, "look", left, "Look at the map", look, note="K")
    label = "Thinking" if advisor.thinking else "Do as advised" if advised else "Ask the advisor"
    button(canvas, "ask", right, label, advisor.ask, note="A")


def _draw_course(
    canvas: Canvas,
    box: Box,
    course: CourseCard,
    colour: str,
    choose: Callable[[Order], object],
    *,
    advised: bool,
) -> None:
    order, label, _ = course.option
    pointed = canvas.hot(f"order:{order}", box, partial(choose, order))
    canvas.fill(box, "#fffaea" if pointed else PAPER, 5)
    head = Box(box.topleft, (box.width, _HEAD))
    canvas.fill(head, GOLD if pointed else colour, 5)
    canvas.outline(box, GOLD if advised else INK, 3.5 if advised else 1, 5)
    style = STRONG.at(17).in_(INK if pointed else BRIGHT)
    label = f"{label} (advised)" if advised else label
    canvas.text(label, head.center, style, "centre", room=box.width - 12)
    y = head.bottom + 7
    for text, style in course.lines:
        y = canvas.paragraph(text, (box.left + 10, y), box.width - 20, style, "centre") + 3
