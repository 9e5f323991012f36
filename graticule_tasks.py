"""The verifiers environment for any of Graticule's tasks, a dataset or a photo set."""

from graticule.frameworks.verifiers_env import Chat, LocalEnv, Tasks

__all__ = ["Chat", "LocalEnv", "Tasks"]
