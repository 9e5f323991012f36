"""Builds the manual as a searchable site, with the gallery and the API reference.

python docs/website.py FOLDER [ARGUMENTS OF graticule gallery]
python -m http.server -d FOLDER    # its search needs a server
"""

import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config

ROOT = Path(__file__).parent.parent
STYLE = ".wy-nav-content {max-width: 1000px} .rst-content table td {white-space: normal !important}"
LINK = re.compile(r"\]\(([\w./-]+)(?:#[\w-]+)?\)")


def stage(folder: Path) -> None:
    """The pages as they lie in the repository, and each file that they link to."""
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")):
        linked = (page.parent / name for name in LINK.findall(page.read_text(encoding="utf-8")))
        for file in filter(Path.is_file, (page, *linked)):
            copy = folder / file.resolve().relative_to(ROOT.resolve())
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def contents() -> list[object]:
    """The pages in the order of the README's table."""
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Documentation")[2]
    pages = [name for name in dict.fromkeys(LINK.findall(table)) if name.endswith(".md")]
    return [{"Graticule": "README.md"}, {"Gallery": "gallery/index.html"}, *pages]


def main(site: Path, gallery: list[str]) -> None:
    if site.exists() and any(site.iterdir()):
        sys.exit(f"{site} is not empty; give a new folder")
    with tempfile.TemporaryDirectory() as scratch:
        stage(source := Path(scratch))
        (source / "wide.css").write_text(STYLE, encoding="utf-8")
        command = [sys.executable, "-m", "graticule", "gallery", *gallery, "-o", source / "gallery"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        settings = {
            "site_name": "Graticule",
            "docs_dir": scratch,
            "site_dir": str(site.resolve()),
            "nav": contents(),
            "use_directory_urls": False,
            "theme": {"name": "readthedocs", "highlightjs": False},  # which is fetched from afar
            "validation": {"omitted_files": "warn"},
            "extra_css": ["wide.css"],
            "strict": True,
        }
        build(load_config(io.StringIO(json.dumps(settings))))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
