"""Draws the manual's pictures again from its examples: `./run python docs/gallery.py`."""

import contextlib
import re
import shutil
import tempfile
from pathlib import Path

DOCS = Path(__file__).resolve().parent

for page in sorted(DOCS.glob("*.md")):
    text = page.read_text(encoding="utf-8")
    if not (pictures := re.findall(r"^!\[.*\]\(gallery/(.+)\)", text, re.M)):
        continue
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        names = {}
        for block in re.findall(r"```python\n(.*?)```", text, re.S):
            exec(block, names)
        for picture in pictures:
            shutil.copy(picture, DOCS / "gallery")
