"""What a key is called, whatever the keyboard's layout."""

import sys
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from string import ascii_lowercase, digits

import pygame

_SIGNS = {"+": "=", "=": "=", "-": "-"} | {digit: digit for digit in digits}
# SDL numbers the keys by where they are on a US keyboard.
_LETTER_PLACES = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))
_TOP_ROW = dict(enumerate("1234567890", pygame.KSCAN_1))
_TOP_ROW |= {pygame.KSCAN_MINUS: "-", pygame.KSCAN_EQUALS: "="}
_KEYPAD = {"enter": "return", "[+]": "=", "[-]": "-"}
_KEYPAD |= {"[8]": "up", "[2]": "down", "[4]": "left", "[6]": "right"}
_KEYPAD |= {"[7]": "home", "[1]": "end", "[9]": "page up", "[3]": "page down"}
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META
_COMPOSING = pygame.KMOD_ALT | pygame.KMOD_MODE


def is_composing(event: pygame.Event) -> bool:
    """Tell whether the key helps to type a character, and so is no shortcut.

    AltGr comes as Ctrl+Alt, as Alt or as Mode, by the system. A Mac types with Option, and Windows
    with Alt and the keypad.
    """
    return bool(event.mod & _COMPOSING) and event.key != pygame.K_BACKSPACE


def has_command(mod: int) -> bool:
    """Tell whether Ctrl is held for a shortcut, or Command on a Mac."""
    return bool(mod & _COMMAND) and not mod & _COMPOSING


def place_of(event: pygame.Event) -> int:
    """Return a number for a key that is the same going down and up, even if the layout changes."""
    place: int = getattr(event, "scancode", 0) or -event.key
    return place


def with_their_text(events: Iterable[pygame.Event]) -> list[pygame.Event]:
    """Give each key press its text, which pygame drops if a key is struck twice in a frame."""
    events = list(events)
    for key, text in pairwise(events):
        if (key.type, text.type) == (pygame.KEYDOWN, pygame.TEXTINPUT):
            key.unicode = text.text
    return events


def typed_by(event: pygame.Event) -> str:
    return getattr(event, "unicode", "") or (" " if event.key == pygame.K_SPACE else "")


def name_of(event: pygame.Event) -> str:
    """Return a key's name, such as `a` or `page up`. A non-Latin key is named for its place."""
    name, place = pygame.key.name(event.key), place_of(event)
    if sign := _SIGNS.get(typed_by(event)) or _SIGNS.get(name):
        return sign
    if place in _LETTER_PLACES and _of_another_script(event.key):
        return _LETTER_PLACES[place]
    if place in _TOP_ROW and not name.isalpha():
        return _TOP_ROW[place]
    return _KEYPAD.get(name, name)


def _of_another_script(key: int) -> bool:
    """Tell whether a key is of a non-Latin script. Only those act as the key in their place."""
    if not 0 < key <= sys.maxunicode:
        return key in (pygame.K_UNKNOWN, 1 << 30)  # SDL has no letter for it
    return key > 0xFF and not unicodedata.name(chr(key), "").startswith("LATIN")


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()[:2000]
    except (pygame.error, UnicodeError):
        return ""


def copy(text: str) -> bool:
    """Copy text, and tell whether there was a clipboard to take it."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        return False
    return True
