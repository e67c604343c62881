from polykata.cli.options import AsJson, CollectionDir
from polykata.console import print_json, say


def list_katas(as_json: AsJson = False, directory: CollectionDir = None) -> None:
    """List the katas, with their functions and the languages that have a model answer."""
    from polykata.collection import Collection
    from polykata.reports.layout import table

    collection = Collection(directory)
    entries, rows = [], [["kata", "title", "functions", "languages"]]
    for kata in collection.katas():
        answered = [n for n, each in collection.languages.items() if collection.model(kata, each)]
        functions = list(kata.functions)
        entries.append(
            {"name": kata.name, "title": kata.title, "functions": functions, "languages": answered}
        )
        rows.append([kata.name, kata.title, " ".join(functions), " ".join(answered)])
    if as_json:
        print_json({"katas": entries})
    else:
        say(table(rows))
