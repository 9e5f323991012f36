"""Keeps Python's cycle collector from searching each scene, which holds no cycle."""

import gc

_ROOM = 50_000  # new objects; an instance has some thousands
_usual: list[int] = []  # the program's own threshold, while ours stands in for it


def put_off_collection() -> None:
    """Let the next collection wait for more objects than an instance has.

    Most instances are then freed without ever being searched. That one collection is all that is
    put off: it gives the program its own threshold back.
    """
    threshold = gc.get_threshold()[0]
    if 0 < threshold < _ROOM:
        _usual[:] = [threshold]
        gc.set_threshold(_ROOM)
        if _restore not in gc.callbacks:
            gc.callbacks.append(_restore)


def _restore(*_: object) -> None:
    for threshold in _usual:
        if gc.get_threshold()[0] == _ROOM:  # or the program has since chosen another
            gc.set_threshold(threshold)
    _usual.clear()
