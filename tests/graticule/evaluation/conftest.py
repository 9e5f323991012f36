import sys
from functools import partial

import pytest

from graticule.cli import main
from graticule.evaluation import endpoint
from tests.graticule.evaluation.photos import TRUTHS, photo_set
from tests.graticule.evaluation.runs import write_run


@pytest.fixture(autouse=True)
def _no_key_and_short_waits(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setattr(endpoint, "_FIRST_WAIT", 0.001)


@pytest.fixture
def stored(tmp_path):
    return partial(write_run, tmp_path)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "meta_path", sys.meta_path[:])

    def cli(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["graticule", *map(str, arguments)])
        with pytest.raises(SystemExit) as leaving:
            main()
        printed = capsys.readouterr()
        assert (leaving.value.code or 0) == status, printed.err
        return printed

    return cli


@pytest.fixture
def ask(cli, tmp_path):
    """Evaluates six photos, or the items given, into `run`."""
    photo_set(tmp_path / "set", TRUTHS)

    def ask(server, *more, items=("set",), url=None, concurrency=8, status=0):
        where = ("--base-url", url or server.url, "-o", "run", "--concurrency", concurrency)
        return cli("eval", *items, "--model", "model", *where, *more, status=status)

    return ask
