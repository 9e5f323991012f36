import os

from graticule.instance import workers


def test_ctrl_c_does_not_reach_a_worker_whose_interpreter_is_starting(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal, sys\n"
        "if '--multiprocessing-fork' in sys.orig_argv:\n"
        "    os.kill(os.getpid(), signal.SIGINT)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    assert list(workers.mapped(abs, [-1, 2, -3], jobs=2)) == [1, 2, 3]
