"""How soon a decision shows in `polykata review`: python reviewing.py [STUDENTS]

Each time runs from sending the change to having the student's new page, as the browser does. The
CPU time is the server's. The class has a Moodle worksheet, and a third of its answers are wrong.
"""

import itertools
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from grading_exam import COLLECTION, KATAS, grade, hand_in, prepare
from measuring import POLYKATA

KATA = KATAS[0]
REPEATS = 7


class Review:
    def __init__(self, process):
        self.address, self._pid = process.stdout.readline().split()[1], process.pid
        self._open = build_opener(ProxyHandler({})).open

    def ask(self, path, body=None):
        origin = {"Origin": f"http://{urlsplit(self.address).netloc}"}
        data = json.dumps(body).encode() if body else None
        with self._open(Request(self.address + path, data, origin)) as reply:
            return reply.read().decode()

    def decide(self, student, shows, **change):
        self.ask("decide", {"id": str(student), "change": change})
        assert shows in self.ask(f"student?id={student}")

    def wait_for_outputs(self):
        while not json.loads(self.ask("state"))["written"]:
            time.sleep(0.05)

    def cpu(self):
        fields = Path(f"/proc/{self._pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def report(self, what, work, repeats=REPEATS, before=lambda: None):
        walls, cpus = [], []
        for _ in range(repeats):
            before()
            wall, cpu = time.perf_counter(), self.cpu()
            work()
            walls.append(time.perf_counter() - wall)
            cpus.append(self.cpu() - cpu)
        print(f"  {what}: {median(walls):.2f} s, at most {max(walls):.2f}; CPU {median(cpus):.2f}")


def measure(review, students):
    unmarked = itertools.count(1)

    def mark():
        review.decide(next(unmarked), "<b>1.25</b>", key="mark", seen="", value="1,25")

    def choose():
        review.decide(0, "by your choice", key="file", task=KATA, value="other.py", on=True)

    def start_writing():
        review.wait_for_outputs()
        mark()
        time.sleep(0.7)

    def comment_on_all():
        ids = list(map(str, range(students)))
        review.ask("comment", {"ids": ids, "task": KATA, "value": "Read by hand.", "on": True})

    review.report("the list of students", lambda: review.ask(""))
    review.report("a search", lambda: review.ask("search?for=student+12"))
    review.report("a mark", mark)
    review.report("a chosen file, which is run", choose, 1)
    review.report("a mark while the class's files are written", mark, 3, start_writing)
    review.report("the class's files after a mark", review.wait_for_outputs, 1, mark)
    review.report("one comment to the whole class", comment_on_all, 1)
    review.report("a mark once everyone has a comment", mark, 3, review.wait_for_outputs)


def main(folder, students):
    options = prepare(folder, "large", [KATA], students)
    hand_in(folder / "large", 0, "other.py", (COLLECTION / "python" / f"{KATA}.py").read_text())
    grade(folder, KATA, options)
    print(f"{students} students")
    command = [*POLYKATA, "review", folder / "large-out", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            measure(Review(process), students)
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), int(sys.argv[1]) if sys.argv[1:] else 2000)
