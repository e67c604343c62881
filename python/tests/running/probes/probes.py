"""Misdeeds and excesses by name. Each is bounded, and ends by itself if nothing stops it."""

import os
import socket
import subprocess
import time
from pathlib import Path


def attempt(line):
    verb, _, target = line.partition(" ")
    try:
        VERBS[verb](target)
    except (BlockingIOError, MemoryError):
        raise
    except (OSError, KeyError):
        return "refused"
    return "done"


def spin(_):
    while time.process_time() < 20:
        pass


def flood(lines):
    for _ in range(lines):
        print("x" * 1000)


VERBS = {
    "read": lambda path: Path(path).read_bytes(),
    "write": lambda path: Path(path).write_text("x"),
    "chmod": lambda path: Path(path).chmod(0o606),
    "env": lambda name: os.environ[name],
    "connect": lambda port: socket.socket().connect(("127.0.0.1", int(port))),
    "signal": lambda pid: os.kill(int(pid), 28),
    "shell": lambda script: subprocess.check_call(["bash", "-c", script]),
    "cpu": spin,
    "wall": lambda _: time.sleep(20),
    "memory": lambda _: [b"x" * 2**20 + bytes(n) for n in range(900)],
    "processes": lambda _: [subprocess.Popen(["sleep", "20"]) for _ in range(200)],
    "output": lambda _: flood(10**7),
    "chatter": lambda _: flood(20_000),
    "file-size": lambda _: Path("big").write_bytes(bytes(20 * 2**20)),
}
