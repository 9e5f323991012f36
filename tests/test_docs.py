"""The manual's Python examples run."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = {
    page.name: blocks
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if (blocks := re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S))
}


@pytest.mark.parametrize("page", PAGES)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in PAGES[page]:
        exec(block, names)
    assert len(names) > 1


@pytest.mark.parametrize("name", ["docs/catalogue.py", "docs/api.py"])
def test_a_generated_page_is_current(name):
    script = runpy.run_path(ROOT / name)
    assert script["PAGE"].read_text(encoding="utf-8") == script["text"](), f"run {name}"


def test_links_lead_somewhere():
    def headings(page):
        found = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-") for words in found}

    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        links = re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8"))
        for name, heading in links:
            target = page.parent / name if name else page
            assert target.exists() and (not heading or heading in headings(target)), (page, name)


def test_the_site_has_every_page_the_gallery_and_a_search_index(tmp_path):
    command = [sys.executable, ROOT / "docs/website.py", tmp_path, "task_math__dice__total"]
    subprocess.run([*command, "-n", "1", "-j", "1"], check=True)
    index = json.loads((tmp_path / "search/search_index.json").read_text(encoding="utf-8"))
    found = {entry["location"].partition("#")[0] for entry in index["docs"]}
    assert {f"docs/{page.stem}.html" for page in ROOT.glob("docs/*.md")} <= found
    assert "dice" in (tmp_path / "gallery/index.html").read_text(encoding="utf-8")
