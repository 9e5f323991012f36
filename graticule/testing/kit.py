"""The audit's checks as tests."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from graticule.auditing import audit, instance
from graticule.auditing.runner import spread_levels
from graticule.authoring import Task, registry
from graticule.instance.item import Item
from graticule.testing.strategies import instances


class TaskProperties:
    """Subclass this in a test file, with a name that starts with Test.

    `tasks` holds tasks or their ids, and is every registered task by default. `examples` is how
    many instances Hypothesis tries on each, spread over its levels. `audit_count` is the size of
    each one's audit.
    """

    tasks: Sequence[Task | str] | None = None
    examples = 12
    audit_count = 6

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "task" in metafunc.fixturenames:
            named = registry.all_tasks() if self.tasks is None else self.tasks
            tasks = [task if isinstance(task, Task) else registry.find(task) for task in named]
            metafunc.parametrize("task", tasks, ids=[task.id for task in tasks])

    def levels(self, task: Task) -> Sequence[int | None]:
        """The level of each example."""
        spread = spread_levels(task)
        return [*islice(cycle([*spread[:3], None, *spread[3:]]), self.examples)]

    def test_every_instance_is_sound(self, task: Task) -> None:
        for level, examples in Counter(self.levels(task)).items():
            limits = settings(
                max_examples=examples,
                deadline=None,
                suppress_health_check=list(HealthCheck),
                phases=(Phase.reuse, Phase.generate),  # a smaller seed is no simpler a case
            )

            @limits
            @given(instances(task, levels=[level]))
            def check(item: Item) -> None:
                for name, faults in instance.CHECKS.items():
                    for fault in faults(item):
                        raise AssertionError(f"{name}: {fault}\n{item.command()}")

            check()

    def test_the_audit_passes(self, task: Task) -> None:
        for failure in audit(task, count=self.audit_count).failures:
            raise AssertionError(f"{failure.check}: {failure.detail}\n{failure.request}")
