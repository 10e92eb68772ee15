"""The map's animations: marching pieces, volleys, and captions on what has just happened."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import cos, pi, sin
from typing import NamedTuple

from pygame import Vector2

from ....atlas.roads import road
from ....world import reports as r
from ...session.playback import Playback
from ...ui.canvas import Box, Canvas, Point
from ...ui.theme import CHAR, GREEN
from .. import piece_drawing
from .stack_painter import THREAT, StackPainter
from .tags import Tag, draw_tag
from .town_stacks import Figure, formation

_RINGS = 8  # sizes that a ring passes through


class MovingPiece(NamedTuple):
    ids: tuple[str | int, ...]  # The id of the person who moves, or the ids of the bands.
    figure: Figure
    origin: str  # It is empty for a landing.
    town: str


def moving_pieces(playback: Playback) -> Iterator[MovingPiece]:
    view, before = playback.shown, playback.before
    for item in playback.act if playback.animated else ():
        match report := item.reports[0]:
            case r.Moved(general=name) if name in view.generals:
                figure = Figure("general", name, view.generals[name].strength)
                yield MovingPiece((name,), figure, report.origin, report.town)
            case r.FrenchMarched(expedition=name) | r.Landed(expedition=name):
                figure = Figure("invader", name, view.french[name].regiments)
                yield MovingPiece((name,), figure, getattr(report, "origin", ""), report.town)
            case r.BandMarched():
                bands = [each for each in item.reports if isinstance(each, r.BandMarched)]
                mob = tuple(piece_drawing.band_art(view.scenario, band.faction) for band in bands)
                ids = tuple(band.band for band in bands)
                yield MovingPiece(ids, Figure("mob", counters=mob), report.origin, report.town)
            case r.PieceSet(piece=piece) if piece.kind == "leader" and piece.id in before.leaders:
                if (origin := before.leaders[piece.id].town) != piece.town:
                    figure = Figure("leader", piece.id)
                    yield MovingPiece((piece.id,), figure, origin, piece.town)


def draw_moving_piece(
    canvas: Canvas,
    painter: StackPainter,
    journey: MovingPiece,
    start: Point,
    end: Point,
    done: float,
) -> None:
    if journey.figure.kind != "general":  # a general's links run on into one another
        done = min(1, done * 1.15)
        done = done * done * (3 - 2 * done)
    x, y = road(journey.origin, journey.town, start, end).at(done)
    (width, height), _ = formation((journey.figure,))
    ahead = 14 * (journey.figure.kind == "leader")
    box = Box(x - width / 2 + ahead, y + 7 - height - ahead, width, height)
    painter.stack(canvas, (journey.figure,), tuple(box))


def _captions(playback: Playback) -> dict[str, Tag]:
    """Return a caption for each town in which something has just happened."""
    words: dict[str, Tag] = {}
    risen, gone = Counter[str](), Counter[str]()
    for report in (report for item in playback.act for report in item.reports):
        match report:
            case r.BandPlaced():
                risen[report.town] += 1
            case r.BandDispersed():
                gone[report.town] += 1
            case r.Pillaged():
                words[report.town] = Tag("flame", "Pillaged", CHAR)
            case r.Pacified():
                words[report.town] = Tag("", "Pacified", GREEN)
            case r.GarrisonSpent():
                words[report.town] = Tag("garrison", "Held", GREEN)
            case r.RegimentsLost():
                lost = sum(len(getattr(each, "regiments", ())) for each in playback.act[0].reports)
                words[report.town] = Tag("muskets", f"{lost} lost", CHAR)
            case r.PieceRemoved(cause="foiled" | "captured"):
                words[report.piece.town] = Tag("", report.cause.capitalize(), GREEN)
            case r.PieceSet(piece=piece) if piece.kind == "plot":
                words[piece.town] = Tag("", "A plot", CHAR)
            case r.PieceSet(piece=piece) if piece.kind == "leader" and report.cause != "cornered":
                words[piece.town] = Tag("", playback.shown.scenario.leaders[piece.id].name, CHAR)
    counts = {town: Tag("pikes", f"+{count}", THREAT) for town, count in risen.items()}
    return {t: Tag("", f"{count} dispersed", GREEN) for t, count in gone.items()} | words | counts


def show_act(canvas: Canvas, playback: Playback, at: Callable[[str], Point], done: float) -> None:
    """Draw the captions and effects. With motion reduced `done` is 1, so that frame tells all."""
    for town, tag in _captions(playback).items():
        x, y = at(town)
        if done < 0.5:
            step = int(done * 2 * _RINGS)
            canvas.circle((x, y - 8), 54 - 4 * step, GREEN if tag.colour == GREEN else "#c22a12", 3)
        lift = 8 * min(1, 3 * done)
        draw_tag(canvas.scaled(1.25), tag, (x / 1.25, (y - 38 - lift) / 1.25))
    for number, report in enumerate(playback.act[0].reports if done < 1 else ()):
        if isinstance(report, r.BandDispersed):
            x, y = Vector2(at(report.town)) + Vector2(44 * done, 0).rotate(-50 - 77 * number)
            size = 3 * round(6 * (1 - done * done)) + 1
            piece_drawing.band(canvas, playback.shown.scenario, report.faction, (x, y - 8), size)
        elif isinstance(report, r.Attacked | r.RoundFought | r.Volley):
            _volley(canvas, at(report.town), done)


def _volley(canvas: Canvas, at: Point, done: float) -> None:
    for shot in range(6):
        if 0 < (age := (done - shot * 0.07) / 0.55) < 1:
            angle = shot * 0.76 * pi
            place = at[0] + 19 * cos(angle), at[1] - 12 + 11 * sin(angle) - 9 * age
            size = 14 + 6 * int(4 * age)
            canvas.art("glow", place, size, fill="#ffd24a" if age < 0.2 else "#ffffff")
    canvas.art("sabre", (at[0], at[1] - 46), 22)
