import shlex
from pathlib import Path

from selenium.webdriver.support.select import Select

import graticule
from graticule.instance.request import Request
from graticule.views import gallery
from scenes import INSTRUMENT_TYPES
from scenes.instruments import designs

EXAMPLE = Path(graticule.__file__).parent.parent / "examples/dial_task.py"


def test_by_default_it_shows_every_task_and_every_design():
    shown = [*gallery.requests([Request(task, 0) for task in graticule.task_ids()])]
    assert {request.task for request in shown} == set(graticule.task_ids())
    assert [tuple(request.params.values()) for request in shown if request.params] == [
        (kind, design) for kind in INSTRUMENT_TYPES for design in designs(kind)
    ]


def test_the_page_in_a_browser(run, tmp_path, browser):
    hostile = "<script>document.title = 'x'</script> & <b>"
    (tmp_path / "mine.py").write_text(EXAMPLE.read_text())
    prompts = EXAMPLE.with_suffix(".toml").read_text().replace('dial = ["', f'dial = ["{hostile} ')
    assert hostile in prompts
    (tmp_path / "dial_task.toml").write_text(prompts)
    pin = ("--set", "instrument_type=burette")
    run("gallery", "expression_from_rows", "read_instrument", "mine.py", *pin, "-o", "out")
    browser.get((tmp_path / "out/index.html").as_uri())

    def showing():
        return [card for card in browser.find_elements("class name", "card") if card.is_displayed()]

    assert len(showing()) == 10 + len(designs("burette")) + 4
    assert browser.title == "Graticule gallery" and hostile in browser.execute_script(
        "return document.body.textContent"
    )
    task, level = (Select(browser.find_element("name", name)) for name in ("task", "level"))
    task.select_by_visible_text("truth table: expression from rows label")
    level.select_by_visible_text("3")
    (card,) = showing()
    assert browser.find_element("id", "count").text.startswith("1 of")
    picture, overlay = card.find_elements("tag name", "img")
    assert not overlay.is_displayed()
    browser.find_element("id", "overlays").click()
    assert overlay.is_displayed() and overlay.rect == picture.rect
    widths = "return Promise.all([...arguments].map(i => i.decode().then(() => i.naturalWidth)))"
    assert len(set(browser.execute_script(widths, picture, overlay))) == 1
    card.find_element("tag name", "summary").click()
    assert "JSON" in card.find_element("class name", "prompt").text

    task.select_by_index(0), level.select_by_index(0)
    for words in ("burette micro", "dial: reading"):
        search = browser.find_element("name", "search")
        search.clear(), search.send_keys(words)
        card = showing()[0]
        command = shlex.split(card.find_element("tag name", "code").text)
        printed = run(*command[1:], "--overwrite").stdout
        stored = tmp_path / "out" / card.find_element("tag name", "img").get_dom_attribute("src")
        assert (tmp_path / command[-1]).read_bytes() == stored.read_bytes()
        assert card.find_element("class name", "answer").text in printed


def test_it_replaces_only_a_gallery_and_only_when_told(run, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    command = ("gallery", "expression_from_rows", "-n", 1, "-o")
    assert "holds no gallery" in run(*command, ".", "--overwrite", status=2).stderr
    run(*command, "out")
    assert "--overwrite" in run(*command, "out", status=2).stderr
    run(*command, "out", "--overwrite", "--look", "photo")
    assert ".jpg" in (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert (tmp_path / "index.html").read_text() == "mine"
