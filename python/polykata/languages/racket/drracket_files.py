"""Files in DrRacket's own format, which it uses once they hold an image or a comment box."""

import re
from pathlib import Path

from polykata.errors import Fault
from polykata.languages.workspace import Workspace
from polykata.running.limits import Problem, Stopped

HOW_TO_SAVE = (
    "DrRacket saved this file in its own format, because it holds an image or a comment box. "
    "Delete those, then choose File > Save Other > Save Definitions as Text."
)
_START = re.compile(r'\s*(#reader\(lib"read\.(ss|rkt)""wxme"\))?WXME\d{4}')
_IMAGE = "\ufffc"  # Unicode's mark for an object in a text
_TO_TEXT = f"""(require wxme)
(define files (current-command-line-arguments))
(define in (wxme-port->port (open-input-file (vector-ref files 0))))
(with-output-to-file (vector-ref files 1) #:exists 'truncate
  (lambda () (for ([item (in-port read-char-or-special in)])
    (define datum (if (syntax? item) (syntax-e item) item))
    (display (cond [(or (char? datum) (number? datum)) datum]
                   [(special-comment? datum) " "]
                   [else (integer->char {ord(_IMAGE)})])))))"""
_USES_IMAGES = re.compile(r'2htdp/image|"image\.(rkt|ss)" "teachpack" "2htdp"')
_LACKING = re.compile(r'ffi-lib: .*?(lib[-+.\w]*\.so[.\d]*)|collection: "(wxme|racket/\w+)"', re.S)


def is_in_own_format(text: str) -> bool:
    return bool(_START.match(text))


def recovered_text(workspace: Workspace, path: Path) -> str:
    """An image becomes an empty one, or a symbol where the file has no library for images."""
    plain = workspace.build / "plain.rkt"
    racket = [str(workspace.toolchain.program), "-U", "-I", "racket/base", "-e", _TO_TEXT]
    status, output = workspace.compile([*racket, "--", str(path), str(plain)])
    if status and (lacking := _LACKING.search(output)):
        raise Fault(
            f"reading a file that DrRacket saved with an image needs {lacking[1] or lacking[2]}, "
            "which this machine lacks. `python3 run_tests.py --setup` installs it"
        )
    if status or plain.is_symlink() or not plain.is_file():
        raise Stopped(Problem("compile", HOW_TO_SAVE, workspace.unrooted(str(path))))
    text = plain.read_text("utf-8", errors="replace")
    return text.replace(_IMAGE, " empty-image " if _USES_IMAGES.search(text) else " 'image ")
