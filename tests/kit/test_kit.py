import re
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from landonfire import BadFile, load_scenario
from landonfire.kit import typesetting, write_kit
from landonfire.kit.cards import cards
from landonfire.kit.counters import counters
from landonfire.kit.dice_tables_index import Picks
from landonfire.kit.play_aids import turn_notes
from landonfire.kit.rules import rules, tabletop
from landonfire.kit.shapes import Box
from landonfire.kit.tables import tables
from landonfire.workshop.creating.template import blank_scenario_text

ODD = "<b>Bœuf</b> & [x] (y\\ {z}"
WAR = f"""
format = 2
extends = "blank.toml"
title = "The Test"
briefing = '*Not bold*. {ODD}'
opponent = "directory"
costs.sail = 7
board.background = "scan.png"
board.towns.second-town.name = "Port 東"
generals.marshal.portrait = "face.png"
expeditions.vanguard.portrait = "gone.png"
factions.radicals.emblem = "emblem.png"
assets.spy = {{ name = '{ODD}', copies = 5, picture = "card.png" }}
tracks.heat = {{ name = "Heat", most = 5 }}
leaders.rob = {{ name = "Rob", faction = "peasants", turn = 2 }}
triggers.boil = {{ when = "turn-ends", do = {{ kind = "shift", track = "heat", by = 1 }} }}
"""
PICTURES = {"scan": (1000, 700), "face": (30, 40), "emblem": (20, 20), "card": (48, 28)}


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    (folder / "blank.toml").write_text(blank_scenario_text("Blank"), encoding="utf-8")
    (folder / "war.toml").write_text(WAR, encoding="utf-8")
    for name, size in PICTURES.items():
        Image.new("RGB", size, "teal").save(folder / f"{name}.png")
    pages = write_kit(load_scenario(folder / "war.toml"), folder / "kit.pdf", "letter")
    reader = PdfReader(folder / "kit.pdf")
    assert len(reader.pages) == pages
    return reader


@pytest.fixture(scope="module")
def parts(kit):
    """The text of each part, and its pages, by the bookmarks."""
    starts = {"Cover": 0} | {m.title: kit.get_destination_page_number(m) for m in kit.outline}
    runs_on = ("Playing on paper", "Dice tables")  # each shares a page with the part before it
    ends = [*(page + (title in runs_on) for title, page in starts.items()), len(kit.pages)][1:]
    return {
        title: (" ".join(" ".join(p.extract_text() for p in kit.pages[a:b]).split()), a + 1, b)
        for (title, a), b in zip(starts.items(), ends, strict=True)
    }


def streams(holder, seen):
    for form in holder["/Resources"].get("/XObject", {}).values():
        if form.idnum not in seen:
            seen.add(form.idnum)
            yield (form := form.get_object())
            if "/Resources" in form:
                yield from streams(form, seen)


def test_the_contents_give_the_pages_of_each_part(kit, parts):
    assert {tuple(page.mediabox) for page in kit.pages} == {(0, 0, 612, 792)}
    assert len(parts) == 9
    for title, (_, first, last) in list(parts.items())[1:]:
        pages = f"{first}–{last}" if last > first else str(first)
        assert re.search(f"{title} ?{pages}(?![0-9–])", parts["Cover"][0])


def test_pieces_come_in_the_scenarios_numbers(parts):
    pieces, decks = parts["Counters"][0], parts["Cards"][0]
    assert [pieces.count(name) for name in ("Insurgents", "Peasants", "Pillaged")] == [7, 7, 5]
    assert pieces.count("Marshal") == 1 + 6 + 1  # himself, his regiments and his AP
    assert [decks.count(name) for name in ("Hussars", "An army sets out", "Rob")] == [2, 2, 1]


def test_what_a_user_typed_stays_text(parts):
    assert parts["Cards"][0].count(ODD) == 5
    assert f"*Not bold*. {ODD}" in parts["The rules"][0]
    assert "Port □" in parts["The map"][0]


def test_the_rules_are_this_scenarios_and_say_what_paper_cannot_do(parts):
    assert "Sailing from a port to any other costs 7 AP" in parts["The rules"][0]
    by_hand = parts["Playing on paper"][0]
    assert "on paper the game is easier" in by_hand
    assert re.search(r"8\. Pillage\. .* Then check: Boil\.", by_hand)
    assert "Announce: Rob" in parts["Mats and tracks"][0]


def test_its_own_pictures_are_the_only_bitmaps_and_every_wash_is_defined(kit):
    seen = set()
    found = [each for page in kit.pages for each in streams(page, seen)]
    sizes = {(each["/Width"], each["/Height"]) for each in found if each["/Subtype"] == "/Image"}
    assert sizes == set(PICTURES.values())
    washes = [
        name.decode() in form["/Resources"].get("/ExtGState", {})
        for form in found
        if form["/Subtype"] == "/Form"
        for name in re.findall(rb"(/\w+) gs", form.get_data())
    ]
    assert set(washes) == {True}


def test_the_games_type_is_embedded(kit):
    fonts = [each.get_object() for each in kit.pages[1]["/Resources"]["/Font"].values()]
    faces = {font["/BaseFont"].partition("+")[2][:7] for font in fonts}
    assert faces == {"Alegrey", "IM_FELL"}
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


@pytest.mark.parametrize("text", ["Œ", "W" * 80, "long words " * 360])
def test_text_never_leaves_its_box(text):
    typesetting.load_fonts()
    canvas, box = Canvas(file := BytesIO()), Box(100, 200, 60, 40)
    typesetting.line(canvas, text, box, 12)
    canvas.showPage()
    typesetting.block(canvas, [("", text)] * 3, box, 12)
    canvas.save()
    for page in PdfReader(file).pages:
        lines = [each.strip() for each in page.extract_text().strip().split("\n")]
        size, leading = re.findall(rb"([\d.]+) Tf ([\d.]+) TL", page.get_contents().get_data())[-1]
        assert lines[0][0] == text[0]
        assert max(stringWidth(each, typesetting.REGULAR, float(size)) for each in lines) < 60.5
        assert len(lines) * float(leading) <= 40


def test_the_pieces_of_1796_are_those_of_the_manual():
    scenario, found = load_scenario("1796"), Counter()
    for each in counters(scenario):
        found[each.kind] += each.copies
    for each in cards(scenario, Picks(scenario)):
        found[each.kind] += each.copies
    expected = {"bands": 100, "Pillaged markers": 12, "regiments": 20 + 34, "generals": 4}
    expected |= {"events": 18, "sailing cards": 3, "assets": 30, "expeditions": 4}
    assert {kind: found[kind] for kind in expected} == expected


def test_a_card_has_every_number_that_its_rule_needs():
    scenario = load_scenario("1796")
    text = {card.name: str(card.text) for card in cards(scenario, Picks(scenario))}
    assert "musters 2 AP fewer (but at least 1)" in text["Mail coaches stopped"]
    assert "Jacobins (3 bands) rise where he arrives" in text["Humbert"]


def test_the_turn_track_counts_out_the_extra_risings():
    each = "United Irishmen, Jacobins, Defenders, Whiteboys"
    assert turn_notes(load_scenario("1796"), 1) == [("Risings:", each)]
    assert turn_notes(load_scenario("1796"), 5)[0][1] == f"{each}, United Irishmen, Jacobins"


@pytest.mark.parametrize("name", ["the-rising", "grand-campaign", "ninety-eight"])
def test_nothing_on_paper_speaks_of_the_screen(name):
    typesetting.load_fonts()
    scenario = load_scenario(name)
    flowing = [*rules(scenario), *tabletop(scenario, Picks(scenario))]
    text = " ".join(each.getPlainText() for each in flowing if hasattr(each, "getPlainText"))
    assert not re.findall(r"[<>|*{}]|click|Ctrl|drawn red|dotted|the chart|on the right", text)
    assert ("Reserves Before a battle" in text) == (name == "grand-campaign")
    assert ("muster chits in a cup" in text) == scenario.muster.even
    assert len(tables(scenario, Picks(scenario))) > len(scenario.factions)


def test_a_kit_that_nobody_could_print_is_refused(tmp_path):
    deck = {
        f"assets.c{n}": {"name": f"C{n}", "copies": 100, "effect": {"kind": "garrison"}}
        for n in range(20)
    }
    with pytest.raises(BadFile, match="2,048 cards, and a printed kit may have 2,000"):
        write_kit(load_scenario("1796", deck), tmp_path / "kit.pdf")
    assert not list(tmp_path.iterdir())
