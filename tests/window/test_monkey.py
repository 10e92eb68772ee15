"""Random clicks, keys and resizes on every screen: no crash, and always a way on."""

from random import Random

import pygame
import pytest

from landonfire import Game
from landonfire.window.ui.canvas import TEXT_SIZES
from tests.window.driver import Driver
from tests.window.screens import SCREENS

NAMED = "TAB ESCAPE RETURN SPACE UP DOWN LEFT RIGHT PAGEUP PAGEDOWN HOME END BACKSPACE F1 F11"
KEYS = [*b"abcdeflmnoprstvyz1234=-", *(getattr(pygame, f"K_{name}") for name in NAMED.split())]
VALUES = ["", "0", "1", "3", "-1", "0.5", "99999", "1e999", "nan", "2d6", "dublin", "a.b", '"\\']
SIZES = [(960, 540), (1280, 720), (1000, 900), (1700, 600)]


def prod(window, random):
    width, height = window.app.surface.size
    anywhere, seconds = (
        (random.randrange(width), random.randrange(height)),
        random.choice([0.02, 0.5]),
    )
    spots = [spot for spot in window.app.hotspots if spot.key != "quit"]
    panels = [spot for spot in spots if not spot.group] or spots
    roll = random.random()
    if roll < 0.45:
        spot = random.choice(panels if roll < 0.3 else spots)
        window.click_at(window.app.pointer_at(spot.box.center), seconds)
    elif roll < 0.8:
        mod = random.choice([0] * 8 + [pygame.KMOD_CTRL, pygame.KMOD_SHIFT])
        window.press(random.choice(KEYS), mod, seconds)
    elif roll < 0.808:
        window.resize(random.choice(SIZES))
    elif roll < 0.85:
        window.type(random.choice(["7", "Éire 测试", "../..", "\t", "{0}", "con"]))
    else:
        kind = random.choice([pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
        event = pygame.Event(kind, pos=anywhere, button=random.choice([1, 1, 3]))
        wheel = pygame.Event(pygame.MOUSEWHEEL, y=random.choice([-3, 1]))
        window.send(*[event, wheel][: 1 + (roll > 0.98)], seconds=0.02)


def way_home(window):
    """Escape and the buttons on the screen always lead back to the title."""
    for _ in range(30):
        window.send()
        if window.screen == "Title":
            return True
        if window.spot("home"):
            window.click("home")
        elif "Leave the tutorial?" in window.words():
            window.click("confirm")
        else:
            window.press(pygame.K_ESCAPE)
    return False


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(*metafunc.config.getoption("rounds")))


def meddle(window, random):
    """What single inputs seldom add up to: a drag, or a value entered in a field."""
    spots = [spot for spot in window.app.hotspots if spot.key != "quit"]
    fields = [spot for spot in spots if spot.key.startswith("field:")]
    if fields and random.random() < 0.6:
        window.click_at(window.app.pointer_at(random.choice(fields).box.center))
        window.type(random.choice(VALUES))
        window.press(random.choice([pygame.K_RETURN, pygame.K_RETURN, pygame.K_TAB]))
    else:
        start, end = (window.app.pointer_at(random.choice(spots).box.center) for _ in range(2))
        window.send(
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1),
            pygame.Event(pygame.MOUSEMOTION, pos=end),
            pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=1),
        )


@pytest.mark.parametrize("screen", SCREENS)
def test_a_monkey_finds_no_crash_and_no_dead_end(
    screen, seed, monkeypatch, record_property, user_folder
):
    """The soak's later seeds give more inputs, and at every size of text."""
    window, random = Driver(size=(960, 540), sound="off"), Random(f"{screen} {seed}")
    monkeypatch.setattr("secrets.randbelow", Random(seed).randrange)
    SCREENS[screen](window)
    if seed % 2:
        window.stack.preferences.change(text_size=random.choice(list(TEXT_SIZES)))
        window.send(pygame.Event(pygame.WINDOWEXPOSED))
    screens, away = window.stack.screens, 0
    start = next(each for each in reversed(screens) if each.covers)
    for _ in range(50 * (1 + seed % 3) if seed else 20):
        record_property("input", window.screen)
        away = 0 if window.top is start or start not in screens else away + 1
        if away > 15:  # or it would spend its time in the rulebook
            window.press(pygame.K_ESCAPE)
            away = 12
        else:
            (meddle if random.random() < 0.15 else prod)(window, random)
        if not window.stack.screens:  # it pressed Quit
            break
        assert any(spot.action for spot in window.app.hotspots)
    else:
        assert way_home(window)
    assert [log.read_text("utf-8") for log in user_folder.glob("errors.log")] == []


def back_to_the_table(window):
    """Undo whatever the monkey opened or began, so that the question in hand can be answered."""
    table = window.stack.screens[0]
    window.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1))
    del window.stack.screens[1:]
    table.advisor.dismiss()
    table.controller.cancel()
    table.controller.playback.skip()
    table.board.shows_risings = False  # The overlay hides the map's buttons.
    table.board.camera.zoom(-20, (0, 0))
    window.send()
    if table.overlay.looking and window.spot("look"):  # The map hides a battle's buttons.
        window.click("look")


def test_a_monkey_who_stays_at_the_table_can_always_give_an_order(scenario, seed):
    window = Driver(Game(scenario, 4 + seed), size=(960, 540), speed="instant", sound="off")
    controller, random = window.controller, Random(4 + seed)
    while controller.game.outcome is None:
        for _ in range(12):
            prod(window, random)
            del window.stack.screens[1:]
            window.send()
        back_to_the_table(window)
        if controller.legal:
            window.give(random.choice(controller.legal))
    assert controller.playback.shown == controller.game.view()
