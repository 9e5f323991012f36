import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def run(tmp_path):
    """Runs the installed command in an empty folder, and checks its exit status."""

    def run(*arguments, status=0, env=None, program=None):
        command = program or [Path(sys.executable).with_name("graticule")]
        result = subprocess.run(
            [*command, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == status, result.stderr
        return result

    return run
