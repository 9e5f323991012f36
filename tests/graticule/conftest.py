import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.effort import LONG
from tests.graticule import forks


@pytest.fixture
def run(tmp_path):
    """Runs the command in an empty folder, and checks its exit status.

    Its process is a fork of one that has done the slow imports. It is the installed program in a
    fresh interpreter when `env` is given, even empty, and in the long tests.
    """

    def run(*arguments, status=0, env=None, program=None):
        arguments = [*map(str, arguments)]
        if env is None and program is None and not LONG:
            result = forks.run(arguments, tmp_path)
        else:
            result = subprocess.run(
                [*(program or [Path(sys.executable).with_name("graticule")]), *arguments],
                cwd=tmp_path,
                env=os.environ | (env or {}),
                capture_output=True,
                encoding="utf-8",
            )
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """A folder that holds the package's wheel, unpacked."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("graticule-*.whl"))) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def browser(tmp_path_factory):
    """Headless Chromium. A test fails if a page that it opens logs an error."""
    from selenium import webdriver

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (program and (driver := shutil.which("chromedriver"))):
        if os.environ.get("CI"):
            pytest.fail("chromium and chromedriver are not installed")
        pytest.skip("needs chromium and chromedriver on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync disable-dev-shm-usage window-size=1400,1000"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    for flag in (*flags.split(), f"user-data-dir={tmp_path_factory.mktemp('chromium')}"):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")  # pages here are files
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium
        assert [e["message"] for e in chromium.get_log("browser") if e["level"] == "SEVERE"] == []
