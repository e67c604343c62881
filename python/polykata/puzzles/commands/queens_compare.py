"""polykata queens compare: the methods' steps and time."""

from polykata.console import print_json, progress, say
from polykata.puzzles.commands.options import AsJson, Budget, Queens, Seed


def run(n: Queens, seed: Seed = 0, budget: Budget = None, as_json: AsJson = False) -> None:
    """Tabulate each method's steps and time for N queens."""
    from polykata.puzzles.queens.placing import METHODS, compare

    trials = []
    with progress(f"Placing {n} queens by each method") as advance:
        for trial in compare(n, seed, budget):
            trials.append(trial)
            advance(len(trials), len(METHODS))
    if as_json:
        print_json({"n": n, "seed": seed, "methods": [vars(trial) for trial in trials]})
        return
    row = "{:<14} {:<14} {:>10} {:>9}  {}".format
    say(row("method", "outcome", "steps", "seconds", "a step is"))
    for trial in trials:
        if trial.outcome == "over the limit":
            say(f"{trial.method:<14} over its limit of n = {trial.limit:,}")
        else:
            cost = f"{trial.steps:,}", f"{trial.seconds:.5f}"
            say(row(trial.method, trial.outcome, *cost, trial.step))
