"""Runs the command line in a process of its own, without importing everything again."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_SERVER = multiprocessing.get_context("forkserver")
_SERVER.set_forkserver_preload(["tests.graticule.warm"])


def _command(arguments, folder, environment, outputs):
    from graticule.cli import main

    for descriptor, name in enumerate(outputs, 1):
        os.dup2(os.open(name, os.O_WRONLY | os.O_CREAT), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["graticule", *arguments]
    main()


def run(arguments, folder):
    with tempfile.TemporaryDirectory() as scratch:
        outputs = Path(scratch, "stdout"), Path(scratch, "stderr")
        child = _SERVER.Process(target=_command, args=(arguments, folder, {**os.environ}, outputs))
        child.start()
        child.join()
        texts = (file.read_text("utf-8") for file in outputs)
        return subprocess.CompletedProcess(arguments, child.exitcode, *texts)
