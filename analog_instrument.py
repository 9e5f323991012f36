"""The verifiers environment for reading analog instruments, from photos or generated pictures."""

from graticule.frameworks.verifiers_env import Instruments, LocalEnv, OneReply

__all__ = ["Instruments", "LocalEnv", "OneReply"]
