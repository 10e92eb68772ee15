from pathlib import Path

from pypdf import PdfReader

from landonfire.workshop.creating.template import blank_scenario_text


def test_a_kit_is_written_on_a4_with_its_level_and_rules(run, write):
    write("east.toml", blank_scenario_text("East 東"))
    ran = run("print east.toml --out kit.pdf --difficulty easy --rule sieges")
    pages = PdfReader("kit.pdf").pages
    assert f"Wrote kit.pdf: {len(pages)} pages" in ran.out
    assert "title: the game's type lacks 東" in ran.err
    assert round(pages[0].mediabox.height) == 842
    text = " ".join(" ".join(page.extract_text() for page in pages[2:6]).split())
    assert "is dealt a throw of 1D6+4" in text
    assert "A city other than Capital cannot recruit" in text


def test_a_slip_is_refused_before_any_work(run):
    assert "choose from a4, letter" in run("print --out kit.pdf --paper a3").err
    assert "written as PDF, not PNG" in run("print --out kit.png").err
    assert not list(Path().iterdir())
