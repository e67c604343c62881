"""What a beginner needs beside an error message: their own line, and the likely cause."""

import difflib
import re

from polykata.languages.base import Source
from polykata.languages.solution import Solution
from polykata.running.limits import Problem
from polykata.text import clip, decode

_IN_THE_LINE = {
    "[‘’“”´]": "This line has a curly quote, probably pasted from a document. Type ' or \" there.",
    "[\xa0\u200b\u202f]": "This line has an invisible character from a paste. Type the line anew.",
    "[−–—]": "This line has a typographic dash, probably from a paste. Type - there.",
}
_IN_THE_MESSAGE = {
    "^EOFError|end of file": (
        "Nobody types anything while an answer is graded. Remove the code that reads input: "
        "your function gets all it needs as arguments."
    ),
    "ended the program|exited with status": "Remove the call that exits, and return a value.",
    "^ModuleNotFoundError|Could not (find|load) module|collection not found|cannot open module": (
        "Only the language's standard libraries and your own files can be imported."
    ),
    "^returned (None|#<void>) where": (
        "Return the answer: printing it is not enough. Check that every path returns a value."
    ),
    "^returned ('[^']*'|\".*\") where": "That is a string. Leave out the quotes.",
    "^TabError|^IndentationError": "Indent with spaces only, and equally throughout a block.",
    "module header, import declaration|naked expression": (
        "A call cannot stand alone in a Haskell file. Remove it, or give it a name."
    ),
}
_WHILE_LOADING = "This runs as soon as the file is loaded. If it is an example, mend or remove it."
_WRONG_ARITY = re.compile(r"positional argument|arity mismatch")
_NAME = re.compile(r"[^\W\d][\w?!'-]*")


def excerpt(problem: Problem, source: Source) -> str | None:
    if problem.file is None or problem.line is None or problem.file not in source.files:
        return None
    lines = decode(source.files[problem.file]).split("\n")
    if "WXME" in lines[0]:  # DrRacket's own format, whose lines are not the author's
        return None
    return clip("".join(lines[problem.line - 1 : problem.line]).strip()) or None


def hint(problem: Problem, solution: Solution, function: str | None = None) -> str | None:
    """The likely cause of a problem with one function, or else with loading."""
    line = (excerpt(problem, solution.source) or "") if problem.kind == "compile" else ""
    for text, hints in ((line, _IN_THE_LINE), (problem.message, _IN_THE_MESSAGE)):
        for pattern, advice in hints.items():
            if re.search(pattern, text):
                return advice
    if problem.kind == "missing":
        return _near_miss(solution, [function] if function else list(solution.kata.functions))
    if function is None:
        return _WHILE_LOADING if problem.kind == "exception" and problem.line else None
    if problem.line is None and _WRONG_ARITY.search(problem.message):
        args = ", ".join(solution.kata.functions[function].args) or "none"
        return f"The task passes these arguments, and no others: {args}."
    return None


def _near_miss(solution: Solution, functions: list[str]) -> str | None:
    language, source = solution.language, solution.source
    text = decode(source.files[source.main])
    names = sorted(set(_NAME.findall(text)))
    for wanted in (language.spelling(solution.kata, function) for function in functions):
        if language.defines(text, wanted):
            return f"Define {wanted} at the top level, not inside a class or another function."
        for name in difflib.get_close_matches(wanted, names, cutoff=0.7):
            if name != wanted and language.defines(text, name):
                return f"You define {name}. The name must be exactly {wanted}."
    return None
