import typer

from polykata.cli.options import AsJson, CollectionDir, Languages
from polykata.console import print_json, say
from polykata.errors import Fault


def doctor(
    languages: Languages = None, as_json: AsJson = False, directory: CollectionDir = None
) -> None:
    """Show the toolchains and the sandbox, and how to get whatever is missing."""
    from polykata import cache
    from polykata.collection import Collection
    from polykata.reports.layout import table
    from polykata.running.sandbox import choose

    collection = Collection(directory)
    toolchains, rows, fixes = [], [], []
    for language in collection.chosen_languages(languages or []):
        version = path = fix = None
        try:
            toolchain = language.toolchain()
            version, path = toolchain.version, str(toolchain.program)
        except Fault as fault:
            fixes.append(fix := str(fault))
        toolchains.append({"language": language.name, "version": version, "path": path, "fix": fix})
        rows.append([language.name, version or "MISSING", path or ""])
    ok, sandbox = not fixes, None
    try:
        sandbox = choose([collection.root]).name
    except Fault as fault:
        fixes.append(f"Only grading needs a sandbox: {fault}")
    rows += [["sandbox", sandbox or "MISSING", ""], ["cache", "", str(cache.root())]]
    if as_json:
        print_json({"ok": ok, "toolchains": toolchains, "sandbox": sandbox, "fixes": fixes})
    else:
        say("\n\n".join([table(rows), *fixes]))
    raise typer.Exit(0 if ok else 2)
