"""Answers to a kata whose function tries the probe that it is given the name of."""

import json
from contextlib import contextmanager
from pathlib import Path

from polykata.collection import Collection
from polykata.katas.kata import Call
from polykata.languages.base import Source
from polykata.languages.solution import open_solution
from polykata.running.scratch import temporary_folder

KATA = """
version: 1
title: Probes
functions:
  probe:
    args:
      line: {type: string, max_length: 1000}
    returns: {type: string, max_length: 1000}
"""
# Each tries the probes EARLY as it is compiled or loaded, and tells of them when asked "early".
PYTHON = """
from probes import attempt
early = " ".join(map(attempt, [EARLY]))
def probe(line):
    return early if line == "early" else attempt(line)
"""
RACKET = """#lang racket/base
(require "probes.rkt" (for-syntax racket/base "probes.rkt"))
(provide probe)
(define-syntax (early _)
  (datum->syntax #'here (apply string-append
                               (for/list ([line (list EARLY)]) (format "~a " (attempt line))))))
(define (probe line) (if (equal? line "early") (early) (attempt line)))
"""
HASKELL = """{-# LANGUAGE TemplateHaskell #-}
{-# OPTIONS_GHC -O0 #-}
module Trial where
import Language.Haskell.TH (runIO, stringE)
import Probes (attempt)
import System.IO.Unsafe (unsafePerformIO)
probe :: String -> String
probe "early" = $(runIO (mapM attempt [EARLY]) >>= stringE . unwords)
probe line = unsafePerformIO (attempt line)
"""
ANSWERS = {
    "python": ("trial.py", PYTHON, ", ", "probes.py"),
    "racket": ("trial.rkt", RACKET, " ", "probes.rkt"),
    "haskell": ("Trial.hs", HASKELL, ", ", "Probes.hs"),
}


@contextmanager
def answer(language, early=(), sandbox=None, limits=None):
    main, text, separator, helper = ANSWERS[language]
    literals = separator.join(json.dumps(line, ensure_ascii=False) for line in early)
    files = {
        main: text.replace("EARLY", literals).encode(),
        helper: (Path(__file__).with_name("probes") / helper).read_bytes(),
    }
    with temporary_folder() as root:
        (root / "fixtures/trial").mkdir(parents=True)
        (root / "fixtures/trial/kata.yaml").write_text(KATA)
        collection = Collection(root)
        source = Source(collection.language(language), main, files)
        with open_solution(collection.kata("trial"), source, sandbox, limits) as solution:
            yield solution


def ask(solution, line, seconds=20):
    outcome = solution.call_one(Call("probe", [line]), seconds)
    return (
        f"{outcome.problem.kind}: {outcome.problem.message}" if outcome.problem else outcome.value
    )
