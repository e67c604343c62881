from itertools import groupby


def encode(text: str) -> str:
    parts = []
    for character, run in groupby(text):
        length = len(list(run))
        parts.append(character if length == 1 else f"{length}{character}")
    return "".join(parts)
