import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from landonfire import load_scenario
from landonfire.scenario import BadFile
from landonfire.scenario.files.pictures import (
    MOST_BYTES,
    check_picture,
    open_picture,
    picture_faults,
)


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


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def header(width, height):
    """A PNG that claims a size, and has no pixels."""
    size = chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + size + chunk(b"IDAT", b"")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"", "is not a PNG or JPEG"),
        (b"GIF89a\1\0\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\0;", "is not a PNG or JPEG"),
        (header(40, 30), "is cut short"),
        (header(40, 30)[:29] + bytes(20), "or damaged"),
        (header(8000, 5001), "limit of 40 million pixels"),
        (header(12_000, 12_000), "limit of 40 million pixels"),
        (header(90_000, 90_000), "limit of 40 million pixels"),
        (header(16_001, 1), "16,000 on a side"),
        (MOST_BYTES + 1, "limit of 20 MB"),
    ],
    ids=range(10),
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


def segment(marker, body):
    return bytes((0xFF, marker)) + struct.pack(">H", len(body) + 2) + body


def exif(orientation=6, order=">", before=b"", after=b"", more=b""):
    entries = before + struct.pack(f"{order}2HI2H", 0x0112, 3, 1, orientation, 0) + after
    start = (b"MM" if order == ">" else b"II") + struct.pack(
        f"{order}HIH", 42, 8, len(entries) // 12
    )
    return start + entries + bytes(4) + more


def jpeg_exif(tiff):
    return segment(0xE1, b"Exif\0\0" + tiff)


def jpeg_xmp(text):
    return segment(0xE1, b"http://ns.adobe.com/xap/1.0/\0" + text)


def photograph(form, before=b"", after=b"", **options):
    """It is 48 by 32, with a black corner at its top left, and metadata around its pixels."""
    picture = Image.new("RGB", (48, 32), "white")
    picture.paste("black", (0, 0, 16, 16))
    picture.save(file := BytesIO(), form, **options)
    data = file.getvalue()
    head, tail = (33, len(data) - 12) if form == "PNG" else (2, len(data))
    return data[:head] + before + data[head:tail] + after + data[tail:]


def assert_stands(path, size, corner):
    picture, (width, height) = open_picture(path), size
    assert check_picture(path) == picture.size == size
    places = {"nw": (4, 4), "ne": (width - 4, 4), "sw": (4, height - 4)}
    places["se"] = width - 4, height - 4
    assert [name for name, at in places.items() if picture.getpixel(at)[0] < 128] == [corner]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("orientation", "corner"), [*enumerate(["nw", "nw", "ne", "se", "sw", "nw", "ne", "se", "sw"])]
)
def test_every_orientation_is_set_upright(tmp_path, orientation, corner, order):
    (path := tmp_path / "a.jpg").write_bytes(
        photograph("JPEG", jpeg_exif(exif(orientation, order)))
    )
    assert_stands(path, (32, 48) if orientation > 4 else (48, 32), corner)


XMP = b'<rdf:Description tiff:Orientation="6"/>'
LONG_XMP = b" " * 2_000_000 + b"<tiff:Orientation>6</tiff:Orientation>"
ALTITUDE_AS_TEXT = exif(
    after=struct.pack(">2H2I", 0x8825, 4, 1, 38),
    more=struct.pack(">3HI4sI", 1, 5, 2, 2, b"0", 0),
)
IN_HEXADECIMAL = zlib.compress(b"\nexif\n32\n" + (b"Exif\0\0" + exif()).hex("\n", 8).encode())
TURNED = {
    "a mistyped tag": ("JPEG", jpeg_exif(ALTITUDE_AS_TEXT)),
    "XMP alone": ("JPEG", jpeg_xmp(XMP)),
    "EXIF against XMP": ("JPEG", jpeg_xmp(XMP.replace(b"6", b"3")) + jpeg_exif(exif())),
    "a mistyped tag in a PNG": ("PNG", chunk(b"eXIf", ALTITUDE_AS_TEXT)),
    "EXIF after the pixels": ("PNG", b"", chunk(b"eXIf", exif())),
    "EXIF as text": ("PNG", chunk(b"zTXt", b"Raw profile type exif\0\0" + IN_HEXADECIMAL)),
    "XMP in a PNG": ("PNG", chunk(b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0" + XMP)),
    "long XMP": ("PNG", chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(LONG_XMP))),
}
VAST = zlib.compress(bytes(3_000_000))
UNTURNED = {
    "broken EXIF": ("JPEG", jpeg_exif(b"nonsense")),
    "broken EXIF in a PNG": ("PNG", chunk(b"eXIf", b"nonsense")),
    "EXIF cut short": ("JPEG", jpeg_exif(exif()[:14])),
    "a broken list of pictures": ("JPEG", segment(0xE2, b"MPF\0MM\0*\0\0\0\x08\xff")),
    "a film after the pixels": ("JPEG", b"", b"\0\0\0\x18ftypmp42"),
    "a vast colour profile": ("PNG", chunk(b"iCCP", b"Scanner\0\0" + VAST)),
    "a vast comment": ("PNG", b"", chunk(b"zTXt", b"Comment\0\0" + VAST)),
    "XMP that will not inflate": ("PNG", chunk(b"zTXt", b"XML:com.adobe.xmp\0\0nonsense")),
    "EXIF that is not hexadecimal": ("PNG", chunk(b"tEXt", b"Raw profile type exif\0\n\n\nxyz")),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", [*TURNED, *UNTURNED])
def test_no_metadata_stops_a_sound_picture(tmp_path, case):
    (path := tmp_path / "a.png").write_bytes(photograph(*(TURNED | UNTURNED)[case]))
    assert_stands(path, *(((32, 48), "ne") if case in TURNED else ((48, 32), "nw")))


@pytest.mark.parametrize("form", ["MPO", "PNG"])
def test_of_several_pictures_in_a_file_the_first_is_drawn(tmp_path, form):
    data = photograph(form, save_all=True, append_images=[Image.new("RGB", (48, 32))])
    (path := tmp_path / "a.jpg").write_bytes(data)
    assert_stands(path, (48, 32), "nw")


@pytest.mark.parametrize(("mode", "clear", "solid"), [("I;16", 0x8000, 0x8001), ("P", 1, 2)])
def test_a_transparent_shade_stays_so(tmp_path, mode, clear, solid):
    picture = Image.new(mode, (2, 1), solid)
    if mode == "P":
        picture.putpalette([128] * 9)
    picture.putpixel((0, 0), clear)
    picture.save(path := tmp_path / "a.png", transparency=clear)
    assert open_picture(path).tobytes() == bytes((128, 128, 128, 0, 128, 128, 128, 255))
