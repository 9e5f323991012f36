"""Runs installed commands one after another in this process, since they take long to import.

Its argument is a JSON list of command lines. The outcome of each goes to outcomes.json.
"""

import contextlib
import gc
import json
import runpy
import sys
from pathlib import Path

gc.disable()  # collecting among so many modules would take seconds
outcomes = []
for command in json.loads(sys.argv[1]):
    sys.argv = command
    print("--- next command", file=sys.stderr)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            runpy.run_path(sys.argv[0], run_name="__main__")
        outcomes.append(0)
    except SystemExit as end:
        outcomes.append(end.code or 0)
    except (ImportError, ValueError) as error:
        outcomes.append(str(error))
Path("outcomes.json").write_text(json.dumps(outcomes))
gc.freeze()
