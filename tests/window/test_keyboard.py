"""The events here are those that SDL sends under X11 with each layout."""

import pygame
import pytest

from landonfire import Order
from landonfire.window.ui.keyboard import name_of
from tests.positions import given
from tests.window.driver import Driver


def down(key, scancode, text="", mod=0):
    code = ord(key) if isinstance(key, str) else key
    return pygame.Event(pygame.KEYDOWN, key=code, scancode=scancode, unicode=text, mod=mod)


def strike(window, key, scancode, text="", mod=0):
    event = down(key, scancode, text, mod)
    typed = [pygame.Event(pygame.TEXTINPUT, text=text)] * bool(text)
    window.send(event, *typed, pygame.Event(pygame.KEYUP, event.dict))


@pytest.mark.parametrize(
    ("event", "name"),
    [
        (down("ф", pygame.KSCAN_A, "ф"), "a"),
        (down("ζ", pygame.KSCAN_Z, "ζ"), "z"),
        (down("ק", pygame.KSCAN_E, "ק"), "e"),
        (down("\u0e33", pygame.KSCAN_E), "e"),  # Thai
        (down("a", pygame.KSCAN_Q, "a"), "a"),  # AZERTY, and the next four
        (down(",", pygame.KSCAN_M, ","), ","),
        (down("6", pygame.KSCAN_6, "-"), "-"),
        (down("6", pygame.KSCAN_6, "6"), "6"),
        (down("&", pygame.KSCAN_1, "&"), "1"),
        (down("ě", pygame.KSCAN_2, "ě"), "2"),  # Czech
        (down("1", pygame.KSCAN_1, "+"), "="),  # Swiss
        (down("y", pygame.KSCAN_Z, "y"), "y"),  # German
        (down("ğ", pygame.KSCAN_E, "ğ"), ""),  # Turkish F
        (down(".", pygame.KSCAN_E, "."), "."),  # Dvorak
        (down(pygame.K_KP_2, pygame.KSCAN_KP_2, "2"), "2"),
        (down(pygame.K_KP_2, pygame.KSCAN_KP_2), "down"),
        (down(pygame.K_KP_MINUS, pygame.KSCAN_KP_MINUS), "-"),
    ],
)
def test_a_key_is_named_for_its_latin_letter_or_else_for_its_place(event, name):
    pygame.display.init()
    assert name_of(event) == name


def test_a_russian_keyboard_undoes_and_saves():
    window = Driver(given("generals.moore.ap = 5"))
    window.give(Order("move", "moore", town="kildare"))
    strike(window, "я", pygame.KSCAN_Z, "я", pygame.KMOD_CTRL)
    assert window.game.view().generals["moore"].town == "dublin"
    strike(window, "ы", pygame.KSCAN_S, "ы", pygame.KMOD_CTRL)
    assert window.top.field.text == f"{window.game.scenario.title}, turn 1"
    strike(window, "ы", pygame.KSCAN_S, "ы")
    assert window.top.field.text == "ы"


def test_azerty_zooms_out_even_when_only_the_text_says_which_sign_was_typed():
    window = Driver(given(""))
    strike(window, "=", pygame.KSCAN_EQUALS, "=")
    assert window.top.board.camera.zoomed
    window.send(down("6", pygame.KSCAN_6, "6"), pygame.Event(pygame.TEXTINPUT, text="-"))
    assert not window.top.board.camera.zoomed


def test_a_key_is_not_stuck_when_the_layout_changes_under_it():
    window = Driver(given(""))
    up = pygame.Event(pygame.KEYUP, down("м", pygame.KSCAN_V).dict)
    window.send(down("v", pygame.KSCAN_V), up)
    strike(window, "v", pygame.KSCAN_V)
    assert window.stack.settings.speed == "instant"  # It is two steps on from normal.


def test_the_space_that_presses_a_button_is_not_typed_as_well():
    window = Driver(given(""))
    window.click("menu")
    window.stack.focus = "save"
    strike(window, " ", pygame.KSCAN_SPACE, " ")
    assert window.top.field.text == (offered := f"{window.game.scenario.title}, turn 1")
    for letter, place in ((" ", pygame.KSCAN_SPACE), ("b", pygame.KSCAN_B)):
        strike(window, letter, place, letter)
    assert window.top.field.text == f"{offered} b"

    window = Driver(players=("Aoife",))
    for key in ("new-game", "players"):
        window.click(key)
    window.stack.focus = "players:2"
    strike(window, " ", pygame.KSCAN_SPACE, " ")
    assert (window.top.field.text, bool(window.spot("field:player:1"))) == ("Aoife", True)


ALT_GR = [pygame.KMOD_LCTRL | pygame.KMOD_RALT, pygame.KMOD_LCTRL | pygame.KMOD_LALT]
ALT_GR += [pygame.KMOD_RALT, pygame.KMOD_MODE]


def naming_a_save():
    window = Driver(given(""))
    strike(window, "s", pygame.KSCAN_S, mod=pygame.KMOD_CTRL)
    window.type("Caisle")
    return window


@pytest.mark.parametrize("mod", ALT_GR)
def test_alt_gr_types_and_neither_selects_nor_pastes(mod, monkeypatch):
    monkeypatch.setattr("landonfire.window.ui.keyboard.clipboard_text", lambda: "pasted")
    window = naming_a_save()
    strike(window, "a", pygame.KSCAN_A, "á", mod)
    window.type("n")
    strike(window, "v", pygame.KSCAN_V, "@", mod)  # Czech
    assert window.top.field.text == "Caisleán@"
    strike(window, pygame.K_BACKSPACE, pygame.KSCAN_BACKSPACE, mod=mod)
    assert window.top.field.text == "Caisleán"


@pytest.mark.parametrize("mod", ALT_GR)
def test_alt_gr_gives_no_order_and_takes_none_back(mod):
    window = Driver(given("generals.moore.ap = 5"))
    window.give(Order("move", "moore", town="kildare"))
    table, orders = window.top, len(window.game.history)
    for key, text in zip("zse", "żśé", strict=True):
        strike(window, key, pygame.KSCAN_A + ord(key) - ord("a"), text, mod)
        assert (window.top, len(window.game.history)) == (table, orders)


def test_the_digits_of_an_alt_code_are_not_arrows():
    window = naming_a_save()
    window.stack.focus = field = window.top.home
    for digit in "0225":
        key, place = (getattr(pygame, f"{kind}_KP_{digit}") for kind in ("K", "KSCAN"))
        strike(window, key, place, mod=pygame.KMOD_LALT)
    window.type("á")
    assert (window.top.field.text, window.stack.focus) == ("Caisleá", field)
