"""Two wars far from Ireland, made in the window by clicks alone, as the guide tells."""

from typing import NamedTuple

import pygame

from tests.window.workshop import Designer


class War(NamedTuple):
    place: str
    period: str
    title: str
    year: str
    regiment: str
    generals: tuple[str, ...]
    commander: str
    leaders: tuple[str, ...]
    adversary: str
    purse: str


SWORDS = War(
    *("Kyoto", "sword", "The Onin War", "1467", "sonae"),
    *(("Hosokawa", "Akamatsu", "Kyogoku"), "Ouchi", ("Hatakeyama", "Isshiki"), "Yamana", "Rice"),
)
RIFLES = War(
    *("Chihuahua", "rifle", "Tierra y Libertad", "1911", "squadron"),
    *(("Navarro", "Rabago", "Mercado"), "Madero", ("Villa", "Orozco"), "The Junta", "Silver"),
)


class Counting(Designer):
    clicks = 0

    def click_at(self, position, seconds=1):
        self.clicks += 1
        super().click_at(position, seconds)

    def idle(self):
        while self.app.do_idle_work():
            pass
        self.send()

    def add(self, tab, table, name):
        self.do(f"tab:{tab}", f"add:{table}")
        self.enter(name)
        return ".".join(map(str, self.editor.editing.page))

    def pick(self, key, option):
        self.do(key)
        if not self.spot(f"pick:{option}"):
            self.type(option)
        self.click(f"pick:{option}")


def make_the_map(window, war):
    window.stack.go_home()
    window.send()
    window.go_to("workshop")
    window.click("from-place")
    window.type(war.place)
    window.idle()
    window.click("place:0")
    yield "place"
    window.do("confirm", f"period:{war.period}")
    window.enter(war.title)


def add_a_loan(window):
    """A dilemma whose first course fills the purse, at the price of a card."""
    window.do("tab:Story", "dilemma")
    window.enter("A loan")
    window.fill("events.a-loan.choices.accept.name", "Borrow")
    window.pick("choose:events.a-loan.choices.borrow.do[1].kind", "shift")
    window.fill("events.a-loan.choices.borrow.do[1].by", "3")
    window.fill("events.a-loan.choices.refuse.name", "Do without")


def add_the_arrears(window):
    """A dilemma that can be answered well only from the purse."""
    window.do("tab:Story", "dilemma")
    window.enter("Arrears")
    pay, owe = "events.arrears.choices.pay", "events.arrears.choices.owe"
    window.fill("events.arrears.choices.accept.name", "Pay")
    window.pick(f"add:{pay}.if", "track")
    window.fill(f"{pay}.if[1].at_least", "3")
    window.pick(f"add:{pay}.do", "shift")
    window.fill(f"{pay}.do[2].by", "-3")
    window.fill("events.arrears.choices.refuse.name", "Owe")
    window.pick(f"add:{owe}.do", "lose")


def add_the_people(window, war):
    for old, name in zip([*window.draft.scenario.generals], war.generals, strict=True):
        window.do("tab:Forces", f"open:generals.{old}")
        window.fill(f"generals.{old}.name", name)
    for name in war.leaders:
        window.add("Forces", "leaders", name)
    window.add("Battle", "intents", "Feigns a retreat")
    window.do("tab:Forces", "open:expeditions.main-army")
    window.fill("expeditions.main-army.name", war.commander)
    commander = f"expeditions.{war.commander.lower()}"
    window.fill(f"{commander}.turn", "2")
    window.pick(f"add:{commander}.intents", "feigns-a-retreat")
    window.add("Enemy", "adversaries", war.adversary)


def name_things(window, war):
    window.do("tab:Words")
    window.fill("author", "A. Designer")
    window.fill("nouns.regiment", war.regiment)
    window.do("open:calendar")
    window.fill("calendar.year", war.year)


def build(window, war):
    """Yield the name of each stage as it is reached."""
    yield from make_the_map(window, war)
    yield "map"
    window.add("Story", "tracks", war.purse)
    yield "purse"
    add_a_loan(window)
    yield "loan"
    add_the_arrears(window)
    yield "arrears"
    add_the_people(window, war)
    yield "people"
    name_things(window, war)
    window.press(pygame.K_ESCAPE)
    yield "named"


def hand_on(window, folder):
    """Pack it and print it, and return the two files."""
    files = folder / "war.lof", folder / "war.pdf"
    for command, path in zip((["pack"], ["print", "a4"]), files, strict=True):
        window.do(*command)
        window.enter(str(path))
        window.send()
        assert "It is written" in window.words()
        window.do("back")
    return files
