import typer

from polykata.cli.options import AsJson, CollectionDir, KataNames, Languages
from polykata.console import print_json, progress, say
from polykata.errors import Fault


def audit(
    names: KataNames = None,
    languages: Languages = None,
    as_json: AsJson = False,
    directory: CollectionDir = None,
) -> None:
    """Test the tests: model answers must pass, and mistakes and mutants must not."""
    from polykata.audit.auditor import audit_kata
    from polykata.collection import Collection
    from polykata.grading.grader import Grader, sandbox_for
    from polykata.grading.mistakes import PROBE_SEED
    from polykata.grading.rubric import Rubric
    from polykata.reports.audit import as_terminal
    from polykata.running.sandbox import NoSandbox

    collection = Collection(directory)
    katas, chosen = collection.katas(names or []), collection.chosen_languages(languages or [])
    try:
        sandbox = sandbox_for(collection)
    except Fault:  # everything here is the kata's own code
        sandbox = NoSandbox()
    audits = []
    for kata in katas:
        with progress(f"Auditing {kata.name}") as show:
            grader = Grader(collection, kata, Rubric(seed=PROBE_SEED), sandbox)
            audits.append(audit_kata(grader, chosen, show))
        if not as_json:
            gap = "\n" if len(audits) > 1 else ""
            say(gap + as_terminal(audits[-1]))
    ok = not any(each.problems for each in audits)
    if as_json:
        print_json({"ok": ok, "results": [each.model_dump() for each in audits]})
    raise typer.Exit(0 if ok else 1)
