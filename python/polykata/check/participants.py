"""Who takes part in a `check`, and running it for several katas at once."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from polykata.check.conformance import Entrant, check_kata
from polykata.collection import Collection
from polykata.errors import BadInput
from polykata.judging.inputs import count_small
from polykata.katas.kata import Kata
from polykata.languages.base import Language
from polykata.results.check import CheckReport, Unanswered
from polykata.running.parallel import parallel_map

_RANDOM_INPUTS = 500  # a guess, for the progress bar alone


def katas_to_check(
    collection: Collection, names: Sequence[str], solutions: Sequence[Path]
) -> list[Kata]:
    """Solutions answer one kata. Unless it is named, their file names must say which."""
    if solutions and len(set(names)) != 1:
        stems = {path.stem.lower().replace("_", "").replace("-", "") for path in solutions}
        known = names or collection.names()
        names = [
            n for n in known if {n.replace("_", "").replace("-", "")} == stems or len(known) == 1
        ]
        if not names:
            raise BadInput(f"name the one kata that {solutions[0]} answers: {', '.join(known)}")
    return collection.katas(names)


def check_all(
    collection: Collection,
    katas: Sequence[Kata],
    languages: Sequence[Language],
    solutions: Sequence[Path],
    seed: int,
    thorough: bool,
    show_progress: Callable[[int, int], None],
) -> CheckReport:
    own = _own_entrants(collection, languages, solutions)
    lineups = [(kata, _entrants(collection, kata, languages, own)) for kata in katas]
    unanswered = [
        Unanswered(kata=kata.name, language=language.name)
        for kata, entrants in lineups
        for language in languages
        if not any(entrant.source.language is language for entrant in entrants)
    ]
    lineups = [(kata, entrants) for kata, entrants in lineups if any(e.reported for e in entrants)]
    if not lineups:
        names = " or ".join(language.name for language in languages)
        raise BadInput(f"nothing to check: there is no answer in {names}")
    for language in dict.fromkeys(e.source.language for _, entrants in lineups for e in entrants):
        language.toolchain()

    total = sum(len(k.cases) + count_small(k, thorough) + _RANDOM_INPUTS for k, _ in lineups)
    done, lock = 0, threading.Lock()

    def advance(inputs: int) -> None:
        nonlocal done
        with lock:
            done += inputs
            show_progress(done, max(total, done + 1))

    checked = parallel_map(lambda lineup: check_kata(*lineup, seed, thorough, advance), lineups)
    order = [language.name for language in collection.languages.values()]
    results = [r for each in checked for r in sorted(each, key=lambda r: order.index(r.language))]
    ok = not any(result.failures for result in results)
    return CheckReport(ok=ok, seed=seed, thorough=thorough, results=results, unanswered=unanswered)


def _own_entrants(
    collection: Collection, languages: Sequence[Language], solutions: Sequence[Path]
) -> dict[Language, Entrant]:
    own: dict[Language, Entrant] = {}
    for path in solutions:
        source = collection.source(path)
        if source.language not in languages:
            raise BadInput(f"{path}: it is in {source.language.name}, which --lang leaves out")
        if source.language in own:
            raise BadInput(f"{path}: a second solution in {source.language.name}; give one each")
        own[source.language] = Entrant(source, path, is_model=False)
    return own


def _entrants(
    collection: Collection, kata: Kata, languages: Sequence[Language], own: dict[Language, Entrant]
) -> list[Entrant]:
    """The reference comes first, since it breaks ties."""
    reference = collection.reference(kata)
    reported = reference.language in languages and reference.language not in own
    entrants = [Entrant(reference, collection.model_path(kata, reference.language), True, reported)]
    for language in languages:
        if language in own:
            entrants.append(own[language])
        elif language is not reference.language and (model := collection.model(kata, language)):
            entrants.append(Entrant(model, collection.model_path(kata, language), is_model=True))
    return entrants
