"""Starting a command under the supervisor, for the sandboxes that have no namespaces."""

import marshal
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from polykata.running.limits import Limits
from polykata.running.sandbox import seccomp
from polykata.running.sandbox.base import Confined, descriptor_of, process_cap
from polykata.running.sandbox.unprivileged_user import UnprivilegedUser

_SUPERVISOR = (sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py")))


@contextmanager
def supervised(
    command: Sequence[str],
    limits: Limits,
    user: UnprivilegedUser | None,
    seccomp_filter: bytes,
    ruleset: bytes = b"",
    rules: Sequence[tuple[bytes, int]] = (),
) -> Iterator[Confined]:
    settings = {  # read by supervisor.Settings
        "parent": os.getpid(),
        "process_cap": process_cap(limits),
        "user": (user.uid, user.gid) if user else None,
        "ruleset": ruleset,
        "rules": list(rules),
        "filter": seccomp_filter,
        "pid_placeholder": seccomp.OWN_PID,
        "seccomp_call": seccomp.number("seccomp") if seccomp_filter else 0,
    }
    with descriptor_of(marshal.dumps(settings)) as descriptor:
        yield Confined([*_SUPERVISOR, str(descriptor), *command], (descriptor,), wrappers=1)
