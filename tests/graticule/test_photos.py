import json
import struct
import sys
import zlib

import pillow_heif
import pytest
from PIL import ExifTags, Image

import graticule
from graticule.files import pictures
from graticule.photos import filing, labels, layout

HEADER = "image,instrument_type,reading,unit,scale_max,source,licence\n"
CLEAN = HEADER + "a.jpg,dial thermometer,21.5,°C,1200,Café,CC0\nb.png,clock,3:05,,,Café,CC0\n"
GAUGE = ["--type", "Pressure gauge", "--reading", "6,2", "--unit", "BAR", "--scale-max", 10]
CREDIT = ["--source", "own photo", "--licence", "CC0"]


def phone_photo(file, size=(60, 40)):
    """Stored on its side, with a location. Upright, its top is red and its bottom blue."""
    image, exif = Image.new("RGB", size, "blue"), Image.Exif()
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "SECRET"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "SECRET"
    pillow_heif.register_heif_opener()
    image.save(file, exif=exif.tobytes())
    return file


@pytest.fixture
def filed(tmp_path):
    def filed(text, encoding="utf-8", **options):
        for name in ("a.jpg", "b.png"):
            phone_photo(tmp_path / name)
        (tmp_path / "labels.csv").write_bytes(text.encode(encoding))
        filing.file_photos(
            tmp_path / "set", labels.from_csv(tmp_path / "labels.csv", {}, **options)
        )
        return [example.record for example in graticule.load(tmp_path / "set")]

    return filed


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".heic"])
def test_phone_photos_arrive_upright_small_and_without_location(tmp_path, suffix):
    file = phone_photo(tmp_path / f"photo{suffix}", (3000, 1500))
    image = pictures.read(file)
    assert image.size == pictures.size(file) == (1024, 2048)
    assert image.getpixel((500, 99))[0] > 200 and image.getpixel((500, 1900))[2] > 200
    assert not image.info and not image.getexif()
    assert b"SECRET" in file.read_bytes() and b"SECRET" not in pictures.cleaned(file)[0]


def test_unusual_pixels(tmp_path):
    for mode, value, seen in (("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("1", 0, 0)):
        Image.new(mode, (4, 4), value).save(tmp_path / "a.png")
        assert pictures.read(tmp_path / "a.png").getpixel((1, 1)) == (seen,) * 3


def test_bad_pictures_are_named(tmp_path, monkeypatch):
    whole = phone_photo(tmp_path / "a.png", (600, 400)).read_bytes()
    header = b"IHDR" + struct.pack(">2I", 90_000, 90_000) + whole[24:29]
    bomb = whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]
    for data, message in (
        (bomb, "over the limit"),
        (whole[:-300], "cannot be read"),
        (b"", "not a JPEG"),
    ):
        (tmp_path / "bad.png").write_bytes(data)
        with pytest.raises(ValueError, match=f"bad.png.*{message}"):
            pictures.read(tmp_path / "bad.png")
    heic = phone_photo(tmp_path / "a.heic")
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(ValueError, match=r"graticule\[heic\]"):
        pictures.read(heic)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace(",", ";").replace("21.5", "21,5").replace("1200", "1.200"), "cp1252"),
        ("sep=;\nMy gauges;;\n\n" + CLEAN.replace(",", ";").replace("\nb", "\n;;;\n\nb"), "utf-8"),
        (
            CLEAN.replace(
                HEADER, " Photo,Instrument Type,READING,Units,Scale-Max,Source,License,,\n"
            ),
            "utf-8",
        ),
        (
            CLEAN.replace("1200", '"1,200"')
            .replace("21.5", "21.5 °C")
            .replace("3:05", "3:05:00 PM"),
            "utf-8",
        ),
    ],
)
def test_a_csv_as_people_save_it(filed, text, encoding):
    one, two = filed(text, encoding)
    assert one["answer_gt"]["value"] == {
        "instrument_type": "dial_thermometer",
        "reading": 21.5,
        "unit": "°C",
        "scale_max": 1200,
    }
    assert two["answer_gt"]["value"]["reading"] == "3:05"
    assert (two["instance_id"], two["source"], two["image_size"]) == ("b", "Café", [40, 60])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("21.5", "21,5"), "line 2 has more cells"),
        (CLEAN.replace("21.5", "21.5.1"), "line 2: reading must be a number"),
        (CLEAN.replace("21.5", "70 °F"), "line 2: reading must be a number of °C"),
        (CLEAN.replace("21.5", "2150"), "line 2: reading is 2150, which is off the scale"),
        (
            CLEAN.replace("3:05", "3:75").replace("1200", ""),
            "(?s)2 problems.*line 3.*line 2: scale_max",
        ),
        (CLEAN.replace("b.png", "c.png"), "line 3: there is no photo"),
        (CLEAN.replace("b.png", "a.jpg"), "line 3: the name 'a' is also used"),
        (CLEAN.replace("b.png", "labels.csv"), "line 3: .*not a JPEG"),
        (CLEAN.replace("CC0", ""), "licence is missing"),
        (CLEAN.replace("a.jpg,", 'a.jpg,"'), "line 2 opens a quote"),
        (CLEAN.replace("reading", "redding"), "column for reading"),
        (HEADER, "no photos"),
    ],
)
def test_a_bad_csv_files_nothing(filed, tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        filed(text)
    assert not (tmp_path / "set").exists()


def test_an_ambiguous_number_is_asked_about(filed):
    text = CLEAN.replace(",", ";").replace("21.5", "1,125")
    with pytest.raises(ValueError, match=r"line 2: reading '1,125'.*--decimal"):
        filed(text)
    assert filed(text, decimal=",")[0]["answer_gt"]["value"]["reading"] == 1.125


def test_add_check_and_score(run, tmp_path):
    original = phone_photo(tmp_path / "IMG 1.heic").read_bytes()
    add = ["photos", "add", "set", "IMG 1.heic", *GAUGE, *CREDIT]
    run(*add)
    assert "already" in run(*add).stdout
    assert "--overwrite" in run(*add, "--reading", 5, status=2).stderr
    assert "without slashes" in run(*add, "--name", "../x", status=2).stderr
    run(*add, "--division", 0.2, "--overwrite")
    assert (tmp_path / "IMG 1.heic").read_bytes() == original
    assert "Usable photos: 1. Problems: 0." in run("photos", "check", "set").stdout
    (example,) = graticule.load(tmp_path / "set/data")
    assert example.record["prompt"] == "Read this instrument."
    fields = ("JSON", "instrument_type", "reading", "unit", "scale_max", "confidence")
    assert all(field in example.record["system_prompt"] for field in fields)
    reply = json.dumps({"instrument_type": "pressure gauge", "reading": 6.6, "unit": "bar"})
    (tmp_path / "r.jsonl").write_text(json.dumps({"id": "IMG 1", "reply": reply}))
    means = json.loads(run("score", "set", "r.jsonl", "--strict", "--json").stdout)["overall"][
        "means"
    ]
    assert (means["loose"], means["strict"], means["reward"]) == (1, 0, 0)


def test_check_lists_every_problem(filed, run, tmp_path):
    filed(CLEAN)
    data = tmp_path / "set/data"
    manifest = json.loads((data / "manifest.json").read_text("utf-8"))
    good = manifest["images"][0]
    (data / "images/link.png").symlink_to(tmp_path / "b.png")
    manifest["images"] += [
        good | {"name": "../../x", "image": "../../a.jpg"},
        good | {"name": "c", "image": "images/link.png", "license": ""},
        good | {"image": str(tmp_path / "a.jpg")},
    ]
    (data / "manifest.json").write_text(json.dumps(manifest), "utf-8-sig")
    (data / "ground_truth/a.json").write_text('{"reading": "high", "unit": "psi"}')
    (data / "ground_truth/b.json").write_text("{")
    (data / "ground_truth/stray.json").write_text("{}")
    problems = json.loads(run("photos", "check", "set", "--json", status=1).stdout)["problems"]
    assert {(problem["file"].rpartition("/")[2], problem["field"]) for problem in problems} == {
        *(
            ("a.json", field)
            for field in ("instrument_type", "reading", "scale_max", "verification")
        ),
        *(
            ("manifest.json", f"images[{field}")
            for field in ("2].name", "2].image", "3].image", "3].license", "4].image", "4].name")
        ),
        *((file, "") for file in ("b.json", "c.json", "stray.json")),
    }
    with pytest.raises(ValueError, match="photos check"):
        graticule.load(tmp_path / "set")


def test_empty_and_absent_sets(run, tmp_path):
    assert "not a photo set" in run("photos", "check", ".", status=2).stderr
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / layout.MANIFEST).write_text('{"images": []}')
    assert "is empty" in run("photos", "check", ".", status=1).stdout
    assert "is empty" in run("score", ".", "r.jsonl", status=2).stderr
