import json
import os
import random
import struct
import unicodedata
import warnings
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from landonfire import Game, load_scenario, saves
from landonfire.atlas.projection import chart
from landonfire.saves.scenario_list import available_scenarios, install
from landonfire.saves.user_folder import scenarios_folder
from landonfire.scenario import BadFile
from landonfire.scenario.files.archive import MOST_BYTES, MOST_FILES, contents
from landonfire.scenario.files.art_references import art_in
from landonfire.scenario.files.pictures import check_picture, open_picture
from landonfire.scenario.package import checked_files, pack, unpack

SCENARIOS = Path(__file__).parent.parent / "scenarios"
STORED = SCENARIOS / "package-1.lof"
ISLAND = (SCENARIOS / "island.toml").read_text(encoding="utf-8")
GENERAL = next(iter(load_scenario(SCENARIOS / "island.toml").generals))
MANIFEST = ("manifest.json", '{"package": 1, "scenario": "a.toml"}')
DEVICE = "map.jpg" if os.name == "nt" else "Aux.jpg"  # a name that no file on Windows may have
SOUND = [MANIFEST, ("a.toml", ISLAND)]


def colour(path):
    return open_picture(Path(path)).getpixel((0, 0))[:3]


def without_art(scenario):
    document = scenario.document()
    for art in art_in(document):
        art.move("")
    return document


@pytest.fixture
def source(tmp_path):
    """Two files that extend a built-in one, with art of the same name in two folders."""
    home = tmp_path / "Anaïs"
    for name, paint in {
        "face.png": "red",
        "base/face.png": "blue",
        f"base/{DEVICE}": "white",
    }.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (6, 4), paint).save(home / name)
    (home / "base/base.toml").write_text(
        f"format = 2\nextends = ['{SCENARIOS / 'island.toml'}', 'difficulties/standard']\n"
        'board.coast = "ireland"\ngenerals.warden.portrait = "face.png"\n'
        f'generals.wright.portrait = "replaced and gone.png"\nboard.background = "{DEVICE}"\n',
        encoding="utf-8",
    )
    (home / "Vendée.toml").write_text(
        f"# Copied from {home / 'old.toml'}\nformat = 2\nextends = '{home / 'base/base.toml'}'\n"
        f"generals.wright.portrait = '{home / 'face.png'}'  # by my aunt\n"
        'difficulties.hard.set = { "generals.warden" = { portrait = "face.png" } }\n',
        encoding="utf-8",
    )
    return home / "Vendée.toml"


def test_a_package_is_its_scenario_and_needs_no_other_file(source, tmp_path, monkeypatch):
    pack(source, out := tmp_path / "v.lof")
    before = without_art(load_scenario(source))
    source.parent.rename(tmp_path / "gone")
    monkeypatch.setattr("landonfire.scenario.files.documents.built_in", dict)
    monkeypatch.setattr("landonfire.atlas.coast.built_in_coasts", dict)
    scenario = load_scenario(str(out))
    assert without_art(scenario) == before
    assert colour(scenario.generals["warden"].portrait) == (0, 0, 255)
    assert colour(scenario.generals["wright"].portrait) == (255, 0, 0)
    assert colour(load_scenario(out, difficulty="hard").generals["warden"].portrait) == (255, 0, 0)
    flat = chart(scenario.board)
    assert flat.has_coast
    assert flat.picture


def test_it_keeps_the_comments_and_no_path_of_its_author(source, tmp_path):
    pack(source, out := tmp_path / "v.lof")
    files = checked_files(out)
    assert b"# Copied from old.toml" in files["vendee.toml"]
    assert b"# by my aunt" in files["vendee.toml"]
    assert "LICENSE-datamaps.txt" in files
    assert [name for name, data in files.items() if "Anaïs".encode() in data] == []


def test_unpacked_and_packed_again_it_is_the_same_file_and_one_offer(source, tmp_path):
    pack(source, first := tmp_path / "1.lof")
    pack(editable := unpack(first, scenarios_folder() / "mine"), second := tmp_path / "2.lof")
    assert second.read_bytes() == first.read_bytes()
    assert [each.source for each in available_scenarios() if isinstance(each.source, Path)] == [
        editable
    ]


def test_a_missing_picture_stops_the_packing_and_the_old_package_stays(source, tmp_path):
    (out := tmp_path / "v.lof").write_bytes(b"old")
    (source.parent / "base/face.png").unlink()
    with pytest.raises(BadFile, match=r"base\.toml: generals\.warden\.portrait: .*cannot be read"):
        pack(source, out)
    assert [path.read_bytes() for path in tmp_path.glob("*.lof")] == [b"old"]


def test_the_stored_package_of_version_1_opens_and_may_be_extended(tmp_path):
    child = tmp_path / "child.toml"
    child.write_text(f"format = 2\nextends = '{STORED}'\ntitle = 'Mine'", encoding="utf-8")
    pack(child, tmp_path / "child.lof")
    for source in (STORED, child, tmp_path / "child.lof"):
        scenario = load_scenario(source)
        assert check_picture(Path(scenario.generals[GENERAL].portrait)) == (10, 12)
        assert chart(scenario.board).has_coast
        assert Game(scenario, 1).legal_orders()


def test_unpacking_overwrites_nothing(tmp_path):
    (mine := tmp_path / "island.part.toml").write_text("mine")
    with pytest.raises(BadFile, match="is in the way"):
        unpack(STORED, tmp_path)
    assert ([*tmp_path.iterdir()], mine.read_text()) == ([mine], "mine")


def zipped(path, entries):
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(path, "w") as archive:
        for name, data, *more in entries:
            entry = zipfile.ZipInfo()
            entry.filename = name  # as it is, on Windows too
            entry.external_attr, entry.compress_type = more or (0, zipfile.ZIP_DEFLATED)
            archive.writestr(entry, data)
    return path


def test_installing_keeps_different_work_and_makes_no_second_copy(tmp_path):
    other = zipped(tmp_path / STORED.name, SOUND)
    places = [install(path) for path in (STORED, other, STORED, other)]
    assert [path.name for path in places] == ["package-1.lof", "package-1 2.lof"] * 2
    assert places[0].read_bytes() == STORED.read_bytes()
    assert {each.source for each in available_scenarios()[-2:] if each.scenario} == {*places}


def test_a_save_finds_its_pictures_in_the_installed_package(tmp_path):
    (download := tmp_path / "download.lof").write_bytes(STORED.read_bytes())
    saves.save(Game(load_scenario(download), 1), save := tmp_path / "save.json")
    download.unlink()
    assert saves.load(save).legal_orders()
    installed = install(STORED)
    assert saves.load(save).scenario == load_scenario(installed)


def assert_refused(package, cause, tmp_path):
    before = sorted(tmp_path.rglob("*"))
    for use in (install, lambda path: unpack(path, tmp_path / "out")):
        with pytest.raises(BadFile, match=cause) as refusal:
            use(package)
        assert package.name in refusal.value.faults[0].file
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        *(
            ((name, ""), "outside the package")
            for name in ("../b.png", "/b.png", "..\\b.png", "C:b.png", "b.png:x", "a/../../b.png")
        ),
        *(
            ((n, ""), "not the plain name")
            for n in ("a/b.png", "b.exe", "b.png.", "b.png\0", "c.lof")
        ),
        (("NUL.png", ""), "a device on Windows"),
        (("com1.part.toml", ""), "a device on Windows"),
        (("a.toml", ""), "is there twice"),
        (("A.toml", ""), "is there twice"),
        (("b.png", "../b.png", 0o120777 << 16, zipfile.ZIP_STORED), "is a link"),
        (("b.png", "", 0, zipfile.ZIP_BZIP2), "compressed in an unusual way"),
        (("b.toml", "extends = '../c.toml'"), "is no part of its scenario"),
    ],
    ids=lambda value: repr(value[0]) if isinstance(value, tuple) else "",
)
def test_an_unfit_entry_is_refused_with_nothing_written(entry, cause, tmp_path):
    assert_refused(zipped(tmp_path / "p.lof", [*SOUND, entry]), cause, tmp_path)


@pytest.mark.parametrize(
    "line",
    [
        "extends = 'PATH'",
        "board.coast = 'PATH'",
        "board.background = 'PATH'",
        "board.background.picture = 'PATH'",
        "factions.x.emblem = 'PATH'",
        "leaders.x.portrait = 'PATH'",
        "events.x.picture = 'PATH'",
        "difficulties.x.set = { ' generals . x.portrait' = 'PATH' }",
        "difficulties.x.set = { board = { background = { picture = 'PATH' } } }",
        "difficulties.x.set = { 'difficulties.y.set' = { 'board.coast' = 'PATH' } }",
    ],
)
def test_no_key_may_name_a_file_outside(line, tmp_path):
    (beside := tmp_path / "b.json").write_text(ISLAND, encoding="utf-8")
    for number, path in enumerate((beside, "../b.json", "..\\b.json", "b.json", "./1796")):
        text = f"format = 2\n{line.replace('PATH', str(path))}"
        package = zipped(tmp_path / f"{number}.lof", [MANIFEST, ("a.toml", text)])
        assert_refused(package, "may name nothing outside itself", tmp_path)


def claiming(package, size):
    """Its last entry says that it unpacks to this size."""
    data = bytearray(package.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    package.write_bytes(data)


@pytest.mark.parametrize(
    ("entries", "harm", "cause"),
    [
        (SOUND, lambda p: os.truncate(p, p.stat().st_size - 30), "is cut short"),
        (SOUND, lambda p: os.truncate(p, MOST_BYTES + 1), "larger than the limit of 100 MB"),
        (SOUND, lambda p: claiming(p, MOST_BYTES), "unpacks to more than"),
        ([*SOUND, ("b.png", bytes(2_000_000))], lambda p: claiming(p, 9), "damaged"),
        ([*SOUND, *((f"{n}.png", "") for n in range(MOST_FILES))], None, "limit of 600 files"),
        ([(f"{n}{'x' * 60_000}", "") for n in range(4)], None, "limit of 600 files"),
        (SOUND[1:], None, "is a zip, but not a package"),
        ([("manifest.json", '{"package": 2}')], None, "update Land on Fire"),
        ([("manifest.json", "[" * 9000)], None, "damaged"),
        ([("manifest.json", '{"package": 1, "scenario": "../a.toml"}')], None, "does not name"),
        ([MANIFEST, ("a.toml", "format = 2\nextends = '1796'")], None, "nothing outside"),
        ([MANIFEST, ("a.toml", "#" * 1_000_001)], None, "limit of 1 MB"),
    ],
    ids=range(12),
)
def test_a_package_that_is_cut_short_or_too_large_is_refused(entries, harm, cause, tmp_path):
    package = zipped(tmp_path / "p.lof", entries)
    if harm:
        harm(package)
    assert_refused(package, cause, tmp_path)


def mutated(data, chance):
    data = bytearray(data)
    headers = [at for at in range(len(data)) if data[at : at + 2] == b"PK"] or [0]
    for _ in range(chance.randint(1, 3)):
        anywhere = chance.randrange(len(data) + 1)
        at = chance.choice((anywhere, chance.choice(headers) + chance.randrange(46)))
        new = chance.choice((b"", b"\0", b"\xff" * 4, b"../", chance.randbytes(2)))
        data[at : at + chance.choice((len(new), len(new), len(new), 7))] = new
    return bytes(data)


def test_a_mutated_package_is_refused_or_is_whole_and_stays_within_itself(tmp_path, seeds):
    whole, chance, refused = checked_files(STORED), random.Random(1793), 0
    mutants = len(seeds(160))
    for number in range(mutants):
        package, files = tmp_path / f"{number}.lof", whole
        if number % 4:
            package.write_bytes(mutated(STORED.read_bytes(), chance))
        else:  # a sound zip of an unsound file
            files = whole | {(name := chance.choice([*whole])): mutated(whole[name], chance)}
            manifest = json.dumps({"package": 1, "scenario": contents(STORED).scenario})
            zipped(package, [("manifest.json", manifest), *files.items()])
        try:
            unpack(package, folder := tmp_path / str(number))
        except BadFile:
            refused += 1
            assert not folder.exists()
            continue
        assert all(files[path.name] == path.read_bytes() for path in folder.iterdir())
        named = art_in(load_scenario(package).document())
        assert {Path(art.path).parent for art in named} == {package}
    assert mutants / 2 < refused < mutants


def test_a_mutated_picture_is_read_or_refused(tmp_path):
    chance, refused = random.Random(1793), 0
    for number in range(200):
        exif = Image.Exif()
        exif[0x0112] = 6
        picture = Image.linear_gradient("L").resize((16, 16))
        picture.save(data := BytesIO(), ("PNG", "JPEG")[number % 2], exif=exif)
        (path := tmp_path / f"{number}.png").write_bytes(mutated(data.getvalue(), chance))
        try:
            assert min(check_picture(path)) > 0
        except BadFile:
            refused += 1
    assert 50 < refused < 200


APPLE_DOUBLE = b"\0\5\x16\7\0\2\0\0Mac OS X\xff"
DECOMPOSED = unicodedata.normalize("NFD", "Vendée")


def within(folder):
    with zipfile.ZipFile(STORED) as archive:
        return [(folder + name, archive.read(name)) for name in archive.namelist()]


def by_finder(entries):
    halves = (name.rpartition("/") for name, _ in entries)
    notes = [(f"__MACOSX/{folder}{slash}._{name}", APPLE_DOUBLE) for folder, slash, name in halves]
    return [*entries, ("__MACOSX/", ""), *notes, (".DS_Store", b"\0\0\0\1Bud1")]


ZIPPED_AGAIN = {
    "Vendée.lof": by_finder(within("")),
    "Vendée.ZIP": [("Thumbs.db", ""), ("a.toml~", ""), ("._a.toml", ""), *within("")],
    "Vendée.LOF": within("./"),
    "Vendée.lof.lof": within("Vendee\\Vendee\\"),
    f"{DECOMPOSED}.zip": by_finder([(f"{DECOMPOSED}/", ""), *within(f"{DECOMPOSED}/")]),
    "Vendée.lof.zip": by_finder([(f"{DECOMPOSED} (1).LOF", STORED.read_bytes())]),
    "Vendée.Zip": [("war/read me.txt", "Enjoy"), ("war/a.lof", STORED.read_bytes())],
}


@pytest.mark.parametrize("name", ZIPPED_AGAIN, ids=range(len(ZIPPED_AGAIN)))
def test_a_package_that_was_zipped_again_is_the_same_package(name, tmp_path):
    package = zipped(tmp_path / name, ZIPPED_AGAIN[name])
    files = {name: data for name, data in within("") if name != "manifest.json"}
    folder = unpack(package, tmp_path / "out").parent
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == files
    saves.save(Game(load_scenario(str(package)), 1), save := tmp_path / "save.json")
    assert install(package).name == "Vendée.lof"
    package.unlink()
    assert check_picture(Path(saves.load(save).scenario.generals[GENERAL].portrait)) == (10, 12)


def test_a_zipped_package_in_the_users_folder_is_offered():
    scenarios_folder().mkdir(parents=True)
    zipped(scenarios_folder() / "a.lof.zip", [("a.lof", STORED.read_bytes())])
    assert available_scenarios()[-1].scenario.title == load_scenario(STORED).title


def as_bytes(entries):
    return zipped(BytesIO(), entries).getvalue()


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([*SOUND, ("__MACOSX/../../.b", "")], "outside the package"),
        ([(f"../{name}", data) for name, data in SOUND], "outside the package"),
        ([("a/manifest.json", MANIFEST[1]), ("b/a.toml", ISLAND)], "not the plain name"),
        ([("a.lof", as_bytes([*SOUND, ("../b.png", "")]))], "outside the package"),
        ([("a.lof", as_bytes([(f"{n}{'x' * 60_000}", "") for n in range(4)]))], "600 files"),
        ([("a.lof", as_bytes([("a.lof", as_bytes(SOUND))]))], "not the plain name"),
        ([("a.lof", "b.lof", 0o120777 << 16, zipfile.ZIP_STORED)], "is a link"),
        ([("a.lof", "")], "cut short"),
        ([("a.lof", ""), ("b.lof", "")], "holds 2 packages"),
        ([("My war/My war.toml", ISLAND)], "not a package; unzip it"),
        ([("[Content_Types].xml", "")], "is a workbook or a document, not a package"),
        ([], "not a package"),
    ],
    ids=range(12),
)
def test_no_wrapping_hides_an_unfit_package(entries, cause, tmp_path):
    assert_refused(zipped(tmp_path / "p.zip", entries), cause, tmp_path)


def test_a_zip_whose_package_would_be_vast_is_not_inflated(tmp_path):
    claiming(package := zipped(tmp_path / "p.zip", [("a.lof", as_bytes(SOUND))]), MOST_BYTES + 1)
    assert_refused(package, "unpacks to more than", tmp_path)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.lof.download", as_bytes(SOUND), "is a zip or a package, not a text file"),
        ("a.xlsx", as_bytes([("[Content_Types].xml", "")]), "is a workbook"),
        ("a.jpg", b"\xff\xd8\xff" + bytes(2_000_000), "is a picture, not a text file"),
        ("a.pdf", b"%PDF-1.4\n", "is a PDF, not a text file"),
        ("a.lof.gz", b"\x1f\x8b\x08", "is an archive other than a zip"),
        ("._a.toml", APPLE_DOUBLE, "is a note that macOS keeps"),
        ("a.exe", bytes(range(256)), "is not a text file"),
        ("a.lof", b"Rar!\x1a\7", "is an archive other than a zip, not a package"),
        ("a.toml", ISLAND.encode("utf-16"), "save it with the encoding UTF-8"),
        ("a.toml", "title = 'Éire'".encode("cp1252"), "save it with the encoding UTF-8"),
    ],
    ids=range(10),
)
def test_a_file_of_another_kind_is_told_what_it_is(name, data, cause, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BadFile, match=cause):
        load_scenario(str(tmp_path / name))


def test_files_whose_accents_a_mac_has_decomposed_are_found(tmp_path):
    Image.new("RGB", (1, 1), "red").save(tmp_path / f"{DECOMPOSED}.png")
    (tmp_path / f"{DECOMPOSED}.toml").write_text(ISLAND, encoding="utf-8")
    text = f"format = 2\nextends = 'Vendée.toml'\ngenerals.{GENERAL}.portrait = 'Vendée.png'"
    (source := tmp_path / "a.toml").write_text(text, encoding="utf-8")
    pack(source, package := tmp_path / "a.lof")
    assert colour(load_scenario(package).generals[GENERAL].portrait) == (255, 0, 0)
