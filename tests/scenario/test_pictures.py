import struct
import zlib

import pytest
from PIL import Image

from landonfire import load_scenario
from landonfire.scenario import BadFile
from landonfire.scenario.pictures import MOST_BYTES, check_picture, open_picture, picture_faults


@pytest.fixture
def load(tmp_path):
    def load(text, name="a.toml", extends="the-rising", **options):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(f'format = 2\nextends = "{extends}"\n{text}', encoding="utf-8")
        return load_scenario(path, **options)

    return load


def test_each_path_is_from_the_file_that_gives_it(load, tmp_path):
    load('generals.lake.portrait = "a.png"\nboard.background = "map.jpg"', "parts/base.toml")
    scenario = load(
        """
        expeditions.hoche.portrait = 'art\\b.png'
        factions.jacobins.emblem = "My Badge.PNG"
        board.background = { north = 56, south = 51, west = -11, east = -5 }
        difficulties.grim = { name = "Grim", set = { "leaders.holt.portrait" = "c.png" } }
        """,
        extends="parts/base.toml",
        difficulty="grim",
    )
    assert scenario.generals["lake"].portrait == str(tmp_path / "parts/a.png")
    assert scenario.board.background.picture == str(tmp_path / "parts/map.jpg")
    assert scenario.expeditions["hoche"].portrait == str(tmp_path / "art/b.png")
    assert scenario.factions["jacobins"].emblem == str(tmp_path / "My Badge.PNG")
    assert scenario.leaders["holt"].portrait == str(tmp_path / "c.png")
    assert scenario.factions["whiteboys"].emblem == "sheaf"


def test_false_takes_an_inherited_picture_away(load):
    load('generals.lake.portrait = "a.png"\nboard.background = "map.jpg"', "base.toml")
    scenario = load("generals.lake.portrait = false\nboard.background = false", extends="base.toml")
    assert (scenario.generals["lake"].portrait, scenario.board.background) == (None, None)


@pytest.mark.parametrize(
    ("edges", "cause"),
    [
        ("north = 56", "needs all of"),
        ("north = 51, south = 56, west = -11, east = -5", "`north` should be more"),
        ("north = 56, south = 51, west = 11, east = 5", "west of Greenwich is below 0"),
    ],
)
def test_edges_that_make_no_sense_are_refused(load, edges, cause):
    with pytest.raises(BadFile, match=f"board.background: .*{cause}"):
        load(f'board.background = {{ picture = "a.png", {edges} }}')


def header(width, height):
    """A PNG that claims a size, and has no pixels."""
    chunks = b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0), b"IDAT"
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"", "is not a PNG or JPEG"),
        (b"GIF89a\1\0\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\0;", "is not a PNG or JPEG"),
        (header(40, 30), "is cut short"),
        (header(8000, 5001), "limit of 40 million pixels"),
        (header(12_000, 12_000), "limit of 40 million pixels"),
        (header(90_000, 90_000), "limit of 40 million pixels"),
        (header(16_001, 1), "16,000 on a side"),
        (MOST_BYTES + 1, "limit of 20 MB"),
    ],
    ids=range(9),
)
def test_a_bad_picture_is_named_with_its_key_and_the_scenario_loads(load, tmp_path, content, cause):
    if content is not None:
        with (tmp_path / "a.png").open("wb") as file:
            file.truncate(content) if isinstance(content, int) else file.write(content)
    (fault,) = picture_faults(load('generals.lake.portrait = "a.png"'), "a.toml")
    assert str(fault).startswith(f"a.toml: generals.lake.portrait: {tmp_path / 'a.png'}: ")
    assert cause in fault.cause


def test_a_photograph_is_turned_as_its_camera_noted(tmp_path):
    photograph, exif = Image.new("RGB", (40, 20), "white"), Image.Exif()
    photograph.paste("black", (0, 0, 20, 20))
    exif[0x0112] = 6  # its left edge is the top
    photograph.save(path := tmp_path / "a.jpg", exif=exif)
    picture = open_picture(path)
    assert check_picture(path) == picture.size == (20, 40)
    assert picture.getpixel((10, 5))[0] < 20 < 235 < picture.getpixel((10, 35))[0]


@pytest.mark.parametrize(
    ("mode", "grey", "name"),
    [("I;16", 0x8000, "a.png"), ("LA", (128, 255), "a.png"), ("CMYK", (0, 0, 0, 127), "a.jpg")],
)
def test_a_scan_in_any_mode_keeps_its_shade(tmp_path, mode, grey, name):
    Image.new(mode, (8, 8), grey).save(tmp_path / name)
    assert open_picture(tmp_path / name).getpixel((4, 4)) == pytest.approx(
        (128,) * 3 + (255,), abs=2
    )
