import weakref

import graticule
from graticule.data import dealing
from graticule.data.caches import CacheBudget
from graticule.data.shards import whole
from scenes.parts.hardware import hatching


def test_caches_are_emptied_only_once_the_heap_has_outgrown_the_budget():
    budget, cached = (
        CacheBudget(blocks=20_000, every=1),
        weakref.ref(hatching(0, 3.25, 0, 7.125, 3)),
    )
    budget.note_instance()
    budget.note_instance()
    assert cached()
    growth = [object() for _ in range(200_000)]
    budget.note_instance()
    assert growth and not cached()
    cached = weakref.ref(hatching(0, 3.25, 0, 7.125, 3))
    budget.note_instance()  # what others hold does not count twice
    assert cached()


def test_a_stream_gives_the_same_instances_however_often_its_caches_are_emptied(monkeypatch):
    def drawn():
        stream = graticule.stream(
            ["*receipt*", "*clock*", "*icon_field*"], level=2, transform=whole
        )
        return [made[1:] for made in stream.take(6)]

    usual = drawn()
    monkeypatch.setattr(dealing, "BUDGET", CacheBudget(blocks=-1, every=1))
    assert drawn() == usual
