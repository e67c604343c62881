"""The header of a student's module is rewritten on a copy, however the module is laid out."""

import os
import re
import shutil
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knights_samples import HASKELL, edit
from polykata.collection import Collection
from polykata.languages.base import Source
from polykata.languages.haskell.module import Module, code_only
from polykata.languages.solution import open_solution
from support import polykata, write

COLLECTION = Collection()
KATA = COLLECTION.kata("knights")
HEADER = "module Knights (is_valid) where\n"
BODY = HASKELL.removeprefix(HEADER)
BRACES = """module Knights (is_valid) where { data Piece = Nil | Knight;
is_valid b = null [() | (r, x) <- zip [0..] b, (c, Knight) <- zip [0..] x, (s, y) <- zip [0..] b,
 (d, Knight) <- zip [0..] y, abs ((r - s) * (c - d)) == 2] }"""
VARIANTS = {
    "comments": (
        "{- module A where {- nested -} -}\n-- module B where\nmodule Knights -- where\n ( is_valid {- ) -} )\n where\n"
        + BODY,
        [],
    ),
    "warnings as errors": (
        "{-# LANGUAGE Safe, OverloadedStrings #-}\n{-# OPTIONS_GHC -Wall -Werror #-}\n" + HASKELL,
        [],
    ),
    "indented": (HEADER + textwrap.indent(BODY, "\t"), []),
    "on the header's line": (
        HEADER.strip() + " " + textwrap.indent(BODY, " " * len(HEADER)).lstrip(),
        [],
    ),
    "braces": (BRACES, []),
    "preprocessed": ("{-# LANGUAGE CPP #-}\n#define TWO 2\n" + edit(HASKELL, "/= 2", "/= TWO"), []),
    "own prelude": (
        HEADER + "import Prelude (Bool (..), Int, abs, and, zip, (*), (-), (/=))\n" + BODY,
        [],
    ),
    "synonyms, other order": (
        edit(
            edit(HASKELL, "[[Piece]]", "Board"),
            "Nil | Knight",
            "Knight | Nil\ntype Board = [[Piece]]",
        ),
        [],
    ),
    "helper named isValid": (
        HASKELL + "\nisValid :: Int -> Int\nisValid = (+ 1)\n-- no newline",
        [],
    ),
    "alias": (HASKELL.replace("is_valid", "isValid"), []),
    "script": (
        "#!/usr/bin/env runghc\n" + BODY + "main = print (is_valid example)\n",
        ["module-header"],
    ),
    "pragma, no header": (
        "{-# LANGUAGE TupleSections #-}\nimport Data.List\n" + BODY,
        ["module-header"],
    ),
    "module Main": (
        "module Main (main) where\n" + BODY + "main = getLine >>= putStrLn\n",
        ["module-header"],
    ),
    "dotted name": ("module Hw_1.Zz'z where\n" + BODY, ["module-header"]),
    "not exported": ("module Knights (places) where\n" + BODY, ["missing-export"]),
}


def source(text, **others):
    files = {"Knights.hs": text, **{f"{name}.hs": each for name, each in others.items()}}
    return Source(
        COLLECTION.language("haskell"), "Knights.hs", {n: t.encode() for n, t in files.items()}
    )


def assert_right(source, findings):
    with open_solution(KATA, source) as solution:
        assert solution.load_problem is None
        assert [finding.code for finding in solution.findings] == findings
        outcomes = solution.call([case.call for case in KATA.cases], 2)
        assert [outcome.value for outcome in outcomes] == [case.expect for case in KATA.cases]


@pytest.mark.parametrize(("text", "findings"), VARIANTS.values(), ids=VARIANTS)
def test_the_function_is_reached(text, findings):
    assert_right(source(text), findings)


def test_piece_may_come_from_a_helper_module():
    text = edit(HASKELL, "data Piece = Nil | Knight", "import Pieces")
    assert_right(source(text, Pieces="module Pieces where\ndata Piece = Nil | Knight\n"), [])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (edit(HASKELL, "occupied p]", "ocupied p]"), 9, "ocupied"),
        ("{- a\nb -}\n" + edit(BODY, "= True", "= 'x'"), 6, "Char"),
        (HASKELL + "broken = (1 +\n", 17, "parse error"),
        (HASKELL.replace("Nil", "Empty"), 11, "data Piece = Nil | Knight"),
        (
            "module Knights where\ndata Piece = Nil | Knight\nis_valid :: Int -> Bool\nis_valid = even",
            3,
            "[[Piece]] -> Bool",
        ),
    ],
    ids=["name", "no header", "at the end", "constructor", "type"],
)
def test_compile_errors_keep_the_authors_line(text, line, words):
    with open_solution(KATA, source(text)) as solution:
        problem = solution.load_problem
    assert (problem.kind, problem.file, problem.line) == ("compile", "Knights.hs", line)
    assert words in problem.message
    assert "olykata" not in problem.message


def test_a_ghc_without_shared_libraries_links_a_program(tmp_path):

    ghc = f'#!/bin/sh\ncase " $* " in *" -dynamic "*) exit 1;; esac\nexec {shutil.which("ghc")} "$@"\n'
    (write(tmp_path, {"bin/ghc": ghc}) / "bin" / "ghc").chmod(0o755)
    env = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "POLYKATA_CACHE": tmp_path / "cache"}
    done = polykata(
        "call", "knights", "is_valid", "[[0,0,1],[1,0,0]]", "--lang", "haskell", env=env
    )
    assert done.stdout == "false\n"
    assert not list(tmp_path.glob("cache/haskell-*/host"))


PIECES = [
    "module ",
    "M",
    " where",
    "{-",
    "-}",
    "--",
    '"',
    "'",
    "\\",
    "\n",
    "{",
    "}",
    "(",
    " ",
    "#",
    "x",
]


@settings(max_examples=500, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_can_be_scanned_and_keeps_its_lines(text):
    assert [len(line) for line in code_only(text).split("\n")] == [len(x) for x in text.split("\n")]
    assert re.search(r"module \S+ \(polykataMain\)", Module.read(text).rewritten("M.hs", []))
