"""Runs the shards of a dataset, on local processes or on a Ray cluster. Results come in order."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from graticule.authoring import registry
from graticule.data.card import versions
from graticule.data.shards import Shard, write_shard
from graticule.data.store import ArrowStore, Store
from graticule.extras import extra
from graticule.instance import workers

_RETRIES = 5  # of a shard whose worker dies


def locally(store: Store, shards: Sequence[Shard], jobs: int | None) -> Iterator[dict[str, Any]]:
    count = min(jobs or workers.cores(), len(shards))
    return workers.mapped(partial(write_shard, store), shards, count)


def on_ray(store: Store, shards: Sequence[Shard], jobs: int | None) -> Iterator[dict[str, Any]]:
    """On the cluster that Ray is connected to, or else the one that RAY_ADDRESS names."""
    ray = extra("ray", "ray", "--engine ray")
    if not isinstance(store, ArrowStore):
        store = ArrowStore(Path(store.location).resolve().as_uri())
    if started := not ray.is_initialized():
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        address = os.environ.get("RAY_ADDRESS") or "local"
        local = {"include_dashboard": False, "num_cpus": jobs} if address == "local" else {}
        ray.init(address=address, log_to_driver=False, logging_level="ERROR", **local)
    remote, flying = ray.remote(max_retries=_RETRIES)(_on_a_node), deque[Any]()
    try:
        for shard in shards:
            flying.append(remote.remote(registry.files, versions(), store, shard))
            while len(flying) >= (jobs or 4 * ray.cluster_resources().get("CPU", 1)):
                yield ray.get(flying.popleft())
        while flying:
            yield ray.get(flying.popleft())
    except ray.exceptions.RayTaskError as error:
        raise error.cause from None
    except ray.exceptions.RayError as error:
        raise ChildProcessError(f"Ray failed: {error}".partition("\n")[0]) from None
    finally:
        for task in flying:
            ray.cancel(task, force=True)
        if started:
            ray.shutdown()


def _on_a_node(
    files: list[Path], wanted: dict[str, str], store: Store, shard: Shard
) -> dict[str, Any]:
    if differing := [name for name, here in versions().items() if wanted.get(name) != here]:
        raise ValueError(f"a Ray node has another {', '.join(differing)}, and so other bytes")
    if not store.kind(".partial"):
        raise ValueError(
            f"a Ray node cannot see {store}; write to a shared disk or an object store"
        )
    for file in files:
        registry.load_file(file)
    return write_shard(store, shard)


ENGINES = {"local": locally, "ray": on_ray}
