"""Confining code that nobody has read yet."""

from polykata.running.sandbox.base import Access, NoSandbox, Sandbox
from polykata.running.sandbox.choice import choose

__all__ = ["Access", "NoSandbox", "Sandbox", "choose"]
