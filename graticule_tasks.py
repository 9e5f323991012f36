"""The verifiers environment for any of Graticule's tasks, a dataset or a photo set."""

from graticule.frameworks.verifiers_env import LocalEnv, OneReply, Tasks

__all__ = ["LocalEnv", "OneReply", "Tasks"]
