"""A script that confines a command without namespaces, and outlives every process of it.

    python -I -S supervisor.py DESCRIPTOR COMMAND...

The descriptor holds the marshalled settings. This starts for every run, so it imports very little.
"""

import _socket
import _thread
import ctypes
import errno
import marshal
import os
import resource
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # the same without enums, which take as long as Python to start

_libc = ctypes.CDLL(None, use_errno=True)
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 1, 36, 38
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 22, 2
_SECCOMP_SET_MODE_FILTER, _SECCOMP_NEW_LISTENER = 1, 8
_NOTIFICATION_RECEIVE, _NOTIFICATION_SEND, _NOTIFICATION_CONTINUE = 0xC050_2100, 0xC018_2101, 1
_LANDLOCK_CREATE, _LANDLOCK_ADD_RULE, _LANDLOCK_RESTRICT = 444, 445, 446
_CAPABILITY_VERSION_3 = 0x2008_0522
_WAKE_ON = {signal.SIGCHLD, signal.SIGTERM}
CANNOT_START = 125


class Settings:
    parent: int  # polykata's process
    process_cap: int  # threads count too
    user: tuple[int, int] | None  # the user and group to become, or else stay without privileges
    ruleset: bytes  # a struct landlock_ruleset_attr, or empty for no Landlock
    rules: list[tuple[bytes, int]]  # a path, and the rights below it
    filter: bytes  # a seccomp program, or empty for none
    pid_placeholder: int  # stands in the filter for the command's process id
    seccomp_call: int

    def __init__(self, descriptor: int) -> None:
        with open(descriptor, "rb") as file:
            vars(self).update(marshal.loads(file.read()))


def main() -> int:
    settings = Settings(int(sys.argv[1]))
    signal.pthread_sigmask(signal.SIG_BLOCK, _WAKE_ON)
    _call("prctl", _PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    _call("prctl", _PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)
    if os.getppid() != settings.parent:
        return CANNOT_START
    ours, theirs = _socket.socketpair()
    if (command := os.fork()) == 0:
        try:
            os.get_exec_path()  # imports, while it still can, what execvp will need
            _confine(settings, theirs)
            os.execvp(sys.argv[2], sys.argv[2:])
        except OSError as error:
            os.write(2, f"cannot start {sys.argv[2]!a}: {error}\n".encode(errors="replace"))
        finally:
            os._exit(CANNOT_START)
    try:
        theirs.close()
        for _, _, listener in ours.recvmsg(1, _socket.CMSG_LEN(4))[1]:
            (descriptor,) = struct.unpack("i", listener)
            _thread.start_new_thread(_limit_forks, (descriptor, settings.process_cap))
        return _wait_for(command)
    finally:
        _end_all()


def _confine(settings: Settings, supervisor: _socket.socket) -> None:
    os.setsid()
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if settings.ruleset:
        _landlock(settings.ruleset, settings.rules)
    if settings.user:
        uid, gid = settings.user
        os.setgroups([])
        os.setgid(gid)
        os.setuid(uid)
        cap, hard = settings.process_cap, resource.getrlimit(resource.RLIMIT_NPROC)[1]
        cap = cap if hard == resource.RLIM_INFINITY else min(cap, hard)
        resource.setrlimit(resource.RLIMIT_NPROC, (cap, cap))
    # Without new privileges, not even root gets its capabilities back by running a program.
    _call("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))
    if settings.filter:
        _seccomp(settings, supervisor)


def _landlock(attributes: bytes, rules: list[tuple[bytes, int]]) -> None:
    ruleset = _call("syscall", _LANDLOCK_CREATE, attributes, len(attributes), 0)
    for path, rights in rules:
        try:
            beneath = os.open(path, os.O_PATH | os.O_NOFOLLOW)
        except (FileNotFoundError, PermissionError):
            continue
        _call("syscall", _LANDLOCK_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, beneath), 0)
        os.close(beneath)
    _call("syscall", _LANDLOCK_RESTRICT, ruleset, 0)


def _seccomp(settings: Settings, supervisor: _socket.socket) -> None:
    placeholder, pid = struct.pack("I", settings.pid_placeholder), struct.pack("I", os.getpid())
    code = settings.filter.replace(placeholder, pid)
    buffer = ctypes.create_string_buffer(code)
    program = struct.pack("HP", len(code) // 8, ctypes.addressof(buffer))
    if not settings.user:
        how = _SECCOMP_SET_MODE_FILTER, _SECCOMP_NEW_LISTENER
        listener = struct.pack("i", _call("syscall", settings.seccomp_call, *how, program))
        supervisor.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, listener)])
    else:
        _call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0)


def _limit_forks(listener: int, cap: int) -> None:
    """Allow or refuse each new process or thread: see seccomp_unotify(2).

    RLIMIT_NPROC cannot: it exempts root, and counts all that an ordinary user runs elsewhere.
    """
    while True:
        request = ctypes.create_string_buffer(80)
        if _libc.ioctl(listener, ctypes.c_ulong(_NOTIFICATION_RECEIVE), request) == 0:
            tasks = sum(len(_threads(pid)) for pid in _descendants())
            verdict = (0, _NOTIFICATION_CONTINUE) if tasks < cap else (-errno.EAGAIN, 0)
            reply = request.raw[:8] + struct.pack("qiI", 0, *verdict)
            _libc.ioctl(listener, ctypes.c_ulong(_NOTIFICATION_SEND), reply)


def _wait_for(command: int) -> int:
    """Reap orphans until the command ends, or polykata does. Gives the status as a shell would."""
    while signal.sigwait(_WAKE_ON) == signal.SIGCHLD:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == command:
                status = os.waitstatus_to_exitcode(ended[1])
                return status if status >= 0 else 128 - status
    return 128 + signal.SIGTERM


def _end_all() -> None:
    """Kill our children until none is left. The children of each become ours as it dies."""
    try:
        while True:
            children = _children(os.getpid())
            for pid in children:
                os.kill(pid, signal.SIGKILL)
            for pid in children:
                os.waitpid(pid, 0)
            os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return


def _descendants() -> list[int]:
    pids = _children(os.getpid())
    for pid in pids:
        pids += _children(pid)
    return pids


def _children(pid: int) -> list[int]:
    pids: list[int] = []
    for thread in _threads(pid):
        try:
            with open(f"/proc/{pid}/task/{thread}/children", "rb") as file:  # noqa: PTH123
                pids += map(int, file.read().split())
        except OSError:  # it ended meanwhile
            continue
    return pids


def _threads(pid: int) -> list[str]:
    try:
        return os.listdir(f"/proc/{pid}/task")  # noqa: PTH208
    except OSError:
        return []


def _call(function: str, *arguments: int | bytes) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{function} {arguments[0]!r}: {os.strerror(number)}")
    return result


if __name__ == "__main__":
    os._exit(main())
