"""No clipped text, no hidden counter, no unreadable name."""

from itertools import combinations

import pygame
import pytest

from landonfire import load_scenario
from tests.positions import crowded, given
from tests.window.crowding import faults, most_crowded, shown
from tests.window.driver import Driver
from tests.window.screens import SCREENS


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize(  # one size at a time, so that its type and art are kept
    ("size", "text_size"),
    [((1280, 720), "normal"), ((1280, 720), "largest"), ((1280, 720), "200%")],
)
def test_no_text_is_cut_short_overprinted_or_off_the_screen(screen, size, text_size):
    window = Driver(size=size, text_size=text_size, sound="off")
    SCREENS[screen](window)
    window.send(pygame.Event(pygame.WINDOWLEAVE))
    lines = window.lettering()
    assert len(lines) > 3
    assert [text for text, _ in lines if text.endswith("…") and text not in LEAD_ON] == []
    assert [text for text, box in lines if not window.app.sheet.get_rect().contains(box)] == []
    slack = -3 * window.scale
    boxes = [(text, box.inflate(slack / 2, slack)) for text, box in lines]
    assert [(a, b) for (a, x), (b, y) in combinations(boxes, 2) if x.colliderect(y)] == []


LEAD_ON = {
    "A picture of your own…",
    "Replace…",
    "Elite…",
    "Withdraw…",
    "Sail…",
    "Save as…",
    "Load…",
    "New game…",
    "Your own scenarios…",
    "1 player…",
    *(
        "Open a file…",
        "Pack…",
        "Print…",
        "Place…",
        "Choose…",
        "Find…",
        "Suit the war to the map…",
        "Make it fair…",
    ),
}


def clashes(layout):
    """Pairs of things of which one covers more than the rim of the other."""
    kinds = ("symbol", "name", "host", "tags")
    found = [(town, kind, layout.box(town, kind)) for town in layout.towns for kind in kinds]
    for (town, kind, a), (other, its, b) in combinations(found, 2):
        stands_on_it = town == other and (kind, its) == ("symbol", "host")
        if min(a.clip(b).size) > 3.5 and not stands_on_it:
            yield town, kind, other, its


@pytest.mark.parametrize("text_size", ["normal", "largest"])
@pytest.mark.parametrize("name", ["1796", "the-forty-five"])
def test_nothing_is_hidden_whichever_town_is_crowded(name, text_size):
    scenario = load_scenario(name)
    window = Driver(given("", scenario=scenario), text_size=text_size)
    for town in scenario.board.towns:
        if town != scenario.board.capital:
            window.controller.playback.shown = crowded(scenario, town).view()
            window.send(pygame.Event(pygame.WINDOWEXPOSED))
            layout = window.top.board.layout
            assert layout.box(town, "host").collidepoint(layout.towns[town])
            assert list(clashes(layout)) == [], town


def test_in_the_most_crowded_positions_each_stack_and_name_is_clear_and_by_its_own_town():
    """The benchmark tries 200."""
    window = Driver(sound="off")
    for game in most_crowded(load_scenario("ninety-eight"), range(3), 6):
        assert list(faults(shown(window, game))) == []


def test_the_pieces_of_each_side_differ_in_outline():
    """So they read with no colour at all."""
    from landonfire.scenario.schema import EMBLEMS
    from landonfire.window.ui.sprites import art

    for kind in (EMBLEMS[:4], EMBLEMS[4:8], EMBLEMS[8:], ("town", "port", "city", "capital")):
        masks = [pygame.mask.from_surface(art(name, 64, "#000000", "#ffffff")) for name in kind]
        for a, b in combinations(masks, 2):
            shared = a.overlap_area(b, (0, 0))
            assert shared / (a.count() + b.count() - shared) < 0.9
