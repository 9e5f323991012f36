"""The bytes of an SVG file, and of what it links to. Nothing outside its folder is opened."""

import base64
import gzip
import io
import pathlib
import zlib
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes, urlsplit

from scenegraph.importing.limits import MAX_BYTES, Budget, SvgError, brief


class Source(NamedTuple):
    """Bytes, and the folder that their links may reach into. Embedded ones have none."""

    data: bytes
    folder: pathlib.Path | None

    @staticmethod
    def of(data: bytes, folder: pathlib.Path | None, budget: Budget) -> "Source":
        if data.startswith(b"\x1f\x8b"):
            try:
                data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
            except (OSError, EOFError, zlib.error) as error:
                raise SvgError(f"the gzip data is damaged: {error}") from None
        budget.read(len(data))
        return Source(data, folder)

    @staticmethod
    def read(file: pathlib.Path, budget: Budget) -> "Source":
        with file.open("rb") as stream:
            return Source.of(stream.read(MAX_BYTES + 1), file.parent.resolve(), budget)

    def follow(self, link: str, budget: Budget) -> "Source":
        link = link.strip()
        if link[:5].lower() == "data:":
            return Source.of(_embedded(link), None, budget)
        parts = urlsplit(link)
        if parts.netloc or parts.scheme not in ("", "file"):
            raise SvgError(
                f"{brief(link)} is not a file beside the drawing, and the network is never used"
            )
        if self.folder is None:
            raise SvgError(f"{brief(link)} cannot be opened, as this SVG is not in a folder")
        try:
            file = (self.folder / unquote(parts.path)).resolve()
            if not file.is_relative_to(self.folder):
                raise SvgError(f"{brief(link)} is outside the drawing's folder")
            if not file.is_file():  # reading a pipe or a device might never end
                raise SvgError(f"{brief(link)} is not a file in the drawing's folder")
            return Source.read(file, budget)
        except (OSError, RuntimeError) as error:  # the second is a loop of symbolic links
            raise SvgError(f"{brief(link)} cannot be read: {error}") from None


def _embedded(link: str) -> bytes:
    kind, _, content = link.partition(",")
    data = unquote_to_bytes(content)
    if not kind.rstrip().lower().endswith("base64"):
        return data
    try:
        return base64.b64decode(data + b"==")
    except ValueError:
        raise SvgError("the base64 of a data: link is damaged") from None
