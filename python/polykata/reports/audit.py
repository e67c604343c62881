"""The report of `audit`, for the terminal."""

import json

from polykata.reports.feedback import points
from polykata.reports.layout import indented, table
from polykata.results.audit import Audit, Survivor


def as_terminal(audit: Audit) -> str:
    full = points(audit.max_score)
    caught = sum(mistake.score < audit.max_score for mistake in audit.mistakes)
    explained = sum(survivor.equivalent is not None for survivor in audit.survivors)
    killed = audit.mutants - len(audit.survivors)
    summary = [
        ["model answers", ", ".join(f"{m.file} {points(m.score)}/{full}" for m in audit.models)],
        ["examples", f"{audit.examples} checked"],
        ["a constant", f"earns at most {points(audit.constant_score)}/{full}"],
        ["mistakes", f"{caught} of {len(audit.mistakes)} lose marks"],
        ["mutants", f"{killed} of {audit.mutants} lose marks, {explained} known to be equivalent"],
    ]
    findings = [f"PROBLEM: {each}" for each in audit.problems] + [f"Note: {n}" for n in audit.notes]
    parts = [table(summary), *map(_survivor, audit.survivors), "\n".join(findings)]
    verdict = "FAILED" if audit.problems else "OK"
    return f"{audit.kata}: {verdict}\n" + indented("\n\n".join(filter(None, parts)))


def _survivor(survivor: Survivor) -> str:
    if survivor.equivalent:
        return f"- {survivor.line}\n+ {survivor.becomes}\nEquivalent: {survivor.equivalent.strip()}"
    line, becomes = (json.dumps(s, ensure_ascii=False) for s in (survivor.line, survivor.becomes))
    return (
        f"{survivor.diff}\n"
        "Add an input that it fails. If there is none, say why under `equivalent` in "
        f"mistakes/index.yaml:\n  - line: {line}\n    becomes: {becomes}\n    why:"
    )
