"""Likely causes of GHC's and Haskell's errors, by a pattern in the message."""

from polykata.languages.hints import NO_INPUT, NO_LIBRARIES

HINTS = {
    "end of file": NO_INPUT,
    "Could not (find|load) module": NO_LIBRARIES,
    "module header, import declaration|naked expression": (
        "A call cannot stand alone in a Haskell file. Remove it, or give it a name."
    ),
}
