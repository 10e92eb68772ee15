"""A large map's file is edited with its untouched towns and roads folded away."""

import re
from random import Random

import pytest
import tomli
import tomlkit

from landonfire.workshop.document import toml_text
from landonfire.workshop.document.folding import Folded, folded
from landonfire.workshop.document.toml_text import rewritten

SIZE = 70


def remarked(lines):
    """Put comments, which look like TOML, beside some lines and between others."""
    endings = {0: "  # beside {n} }} ]", 3: '\n\n# between {n}: ["a", "b"], x = {{ y = 1 }}'}
    return "".join(f"{line}{endings.get(n % 5, '').format(n=n)}\n" for n, line in enumerate(lines))


ROADS = [f'["t{n}", "t{n + 1}"]' for n in range(SIZE - 1)]
TOWNS = [f't{n} = {{ name = "Town #{n}", lat = {n}.50 }}' for n in range(SIZE)]
LAYOUTS = {
    "plain": ("\n  " + ",\n  ".join(ROADS) + ",\n", "\n".join(TOWNS) + "\n"),
    "remarked": ("\n" + remarked(f"  {road}," for road in ROADS), remarked(TOWNS)),
    "packed": (", ".join(ROADS), "".join(f"\t{town}\n" for town in TOWNS)),
}


def text_of(layout):
    roads, towns = LAYOUTS[layout]
    return f"[board]\nroads = [{roads}]\n\n[board.towns]\n{towns}\n[setup]\ncards = 1\n"


def edit(document, random):
    towns, roads = document["board"]["towns"], document["board"]["roads"]
    town, other = random.sample([*towns], 2)
    match random.choice(["port", "add", "delete", "road", "no road", "number"]):
        case "port":
            towns[town]["port"] = True
        case "add":
            towns[f"new-{town}"] = {"name": "New"}
            roads.append([town, f"new-{town}"])
        case "delete":
            del towns[town]
            roads[:] = [road for road in roads if town not in road]
        case "road":
            roads.insert(random.randrange(len(roads) + 1), [town, other])
        case "no road":
            del roads[random.randrange(len(roads))]
        case "number":
            document["setup"]["cards"] += 1


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_edit_gives_the_very_text_that_it_would_with_no_folds(layout, seeds, monkeypatch):
    text = text_of(layout)
    for seed in seeds(20):
        edit(wanted := tomli.loads(text), Random(seed))
        with monkeypatch.context() as patch:
            patch.setattr(toml_text, "folded", lambda text, wanted: Folded(text, wanted, {}))
            expected = rewritten(text, wanted)
        text = rewritten(text, wanted)
        assert text == expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_what_is_left_alone_is_folded(layout):
    wanted = tomli.loads(text := text_of(layout))
    wanted["board"]["towns"]["t20"]["port"] = True
    wanted["board"]["roads"].remove(["t40", "t41"])
    part = folded(text, wanted)
    assert TOWNS[20] in part.text
    assert ROADS[40] in part.text
    assert TOWNS[40] not in part.text
    assert ROADS[20] not in part.text
    assert part.unfolded(part.text) == text


def test_a_town_with_a_new_id_keeps_its_place_and_the_others_their_comments(monkeypatch):
    read, parse = [], tomlkit.parse
    monkeypatch.setattr(tomlkit, "parse", lambda text: read.append(text) or parse(text))
    wanted = tomli.loads(text := text_of("remarked"))
    towns = wanted["board"]["towns"]
    towns["cork"] = towns.pop("t21")
    changed = rewritten(text, wanted)
    order = [*tomli.loads(changed)["board"]["towns"]]
    assert order == ["cork" if n == 21 else f"t{n}" for n in range(SIZE)]
    assert sorted(re.findall("# .*", changed)) == sorted(re.findall("# .*", text))
    assert not any(TOWNS[40] in each for each in read)


@pytest.mark.parametrize(
    "lookalike",
    [
        "notes = '''\n" + "\n".join([*TOWNS, ", ".join(ROADS)]) + "\n'''\n",
        'notes = """\n' + "\n".join([*TOWNS, ", ".join(ROADS)]) + '\n"""\n',
        f"# {', '.join(ROADS)}\n",
        '# "folded-by-the-workshop-0"\n',
        f"[[parts]]\nroads = [{', '.join(ROADS)}]\n",
    ],
)
def test_what_only_looks_like_a_fold_is_left_as_it_is(lookalike):
    wanted = tomli.loads(text := lookalike + text_of("plain"))
    wanted["setup"]["cards"] = 2
    assert rewritten(text, wanted) == text.replace("cards = 1", "cards = 2")


def test_a_name_that_is_like_a_stand_in_is_written_as_it_is():
    wanted = tomli.loads(text := text_of("plain"))
    wanted["setup"]["name"] = "folded-by-the-workshop-0"
    assert rewritten(text, wanted) == text + 'name = "folded-by-the-workshop-0"\n'


def test_a_text_that_reads_back_as_something_else_is_refused(monkeypatch):
    wanted = tomli.loads(text := text_of("plain"))
    wanted["setup"]["cards"] = 2
    unfolded = Folded.unfolded
    monkeypatch.setattr(Folded, "unfolded", lambda *given: unfolded(*given).replace("#9", "#8"))
    with pytest.raises(ValueError, match="cannot be kept"):
        rewritten(text, wanted)
