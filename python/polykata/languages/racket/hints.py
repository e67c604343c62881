"""Likely causes of Racket's errors, by a pattern in the message."""

from polykata.languages.hints import CALL_IT, NO_INPUT, NO_LIBRARIES, NO_QUOTES, RETURN_IT

HINTS = {
    "end of file": NO_INPUT,
    "collection not found|cannot open module": NO_LIBRARIES,
    "^returned #<void> where": RETURN_IT,
    "^returned #<procedure": CALL_IT,
    '^returned ".*" where': NO_QUOTES,
    r"^returned \d+ values|result arity mismatch": (
        "Give one value. To return several things, put them in a list: `values` does not make one."
    ),
}
WRONG_ARITY = ": arity mismatch"
