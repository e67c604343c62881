"""polykata queens classes: which solutions are images of which."""

from collections import defaultdict

from polykata.console import print_json, say
from polykata.puzzles.commands.drawing import queens_text, save_solutions, spaced
from polykata.puzzles.commands.options import AsJson, Queens, SvgFolder
from polykata.text import plural

MOST_CLASSIFIED = 12


def run(n: Queens, svg: SvgFolder = None, as_json: AsJson = False) -> None:
    """Sort the solutions into classes by rotation and reflection.

    Each class is drawn as its least solution. Beside each member stands the symmetry that leads
    from it to that one. Rotations are clockwise.
    """
    from polykata.puzzles import queens
    from polykata.puzzles.errors import at_most

    classes: dict[tuple[int, ...], list[tuple[list[int], str]]] = defaultdict(list)
    for columns in queens.solutions(at_most(MOST_CLASSIFIED, "n for listing classes", n)):
        least, symmetry = queens.classify(columns)
        classes[tuple(least)].append((columns, symmetry))
    if svg:
        save_solutions(svg, list(classes))
    if as_json:
        listed = [
            {"canonical": key, "solutions": [{"columns": c, "symmetry": s} for c, s in members]}
            for key, members in classes.items()
        ]
        print_json({"n": n, "classes": listed})
        return
    for number, (canonical, members) in enumerate(classes.items(), 1):
        say(f"Class {number}: {plural(len(members), 'solution')}\n{queens_text(canonical)}")
        for columns, symmetry in members:
            say(f"  {spaced(columns)}  {symmetry}")
        say()
    solutions = plural(sum(map(len, classes.values())), "solution")
    say(f"{solutions} in {len(classes):,} {'class' if len(classes) == 1 else 'classes'}.")
