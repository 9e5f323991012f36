"""Reads text, tables and pictures as people really save them, and writes files whole."""

import os

Location = str | os.PathLike[str]
