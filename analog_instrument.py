"""The verifiers environment for reading analog instruments, from photos or generated pictures."""

from graticule.frameworks.verifiers_env import Chat, Instruments, LocalEnv

__all__ = ["Chat", "Instruments", "LocalEnv"]
