"""Starting a command under the warden, for the sandboxes that have no namespaces."""

import marshal
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from polykata.running.limits import Limits
from polykata.running.sandbox import seccomp
from polykata.running.sandbox.base import Confined, descriptor_of, process_cap
from polykata.running.sandbox.unprivileged_user import Guest

_WARDEN = (sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py")))


@contextmanager
def warded(
    command: Sequence[str],
    limits: Limits,
    guest: Guest | None,
    seccomp_filter: bytes,
    ruleset: bytes = b"",
    rules: Sequence[tuple[bytes, int]] = (),
) -> Iterator[Confined]:
    orders = {  # see warden.Orders
        "parent": os.getpid(),
        "cap": process_cap(limits),
        "guest": (guest.uid, guest.gid) if guest else None,
        "ruleset": ruleset,
        "rules": list(rules),
        "filter": seccomp_filter,
        "own_pid": seccomp.OWN_PID,
        "seccomp_call": seccomp.number("seccomp") if seccomp_filter else 0,
    }
    with descriptor_of(marshal.dumps(orders)) as descriptor:
        yield Confined([*_WARDEN, str(descriptor), *command], (descriptor,), keepers=1)
