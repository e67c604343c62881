"""Reading a kata's folder, and refusing one whose parts do not fit together."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from polykata import cache
from polykata.errors import unknown
from polykata.katas.hooks import Hooks
from polykata.katas.kata import Bounds, Call, Case, Kata
from polykata.katas.schema import CaseEntry, Function, Group, KataFile, Narrowing
from polykata.types import Enum, Mismatch, Type
from polykata.types.tuples import count_tuples
from polykata.yamlfile import Place, YamlFile

MOST_ENUMERATED = 5_000_000
_NOT_DATA = ("kata.yaml", "hooks.py", "statement.md", "mistakes")


def read_kata(folder: Path, languages: Collection[str]) -> Kata:
    file = YamlFile(folder / "kata.yaml")
    version = file.data.get("version") if isinstance(file.data, dict) else None
    if isinstance(version, int) and version > 1:
        raise file.error(["version"], "this polykata reads kata files of version 1")
    model = file.validate(KataFile)
    hooks = Hooks(folder / "hooks.py")
    everything = Group(name="all", points=100, generate=dict.fromkeys(model.functions, 100))
    groups = model.groups or [everything]
    _check_names(file, model, groups, languages)
    _check_hooks(file, model, hooks)
    _check_enums(file, model)
    if not any(group.points for group in groups):
        raise file.error(["groups"], "no group is worth any points")
    cases = [_case(file, i, model, groups, hooks) for i in range(len(model.cases))]
    _check_agreement(file, model, cases)
    return Kata(
        name=folder.name,
        folder=folder,
        title=model.title,
        reference=model.reference,
        functions=model.functions,
        bounds={name: _bounds(file, name, each) for name, each in model.functions.items()},
        groups=groups,
        growth=model.growth,
        cases=cases,
        hooks=hooks,
        digest=cache.digest(_without_points(file.data), hooks.text, *_data_files(folder)),
    )


def _without_points(data: dict[str, Any]) -> str:
    """All of a kata file that can change a verdict."""
    groups = [{**group, "points": None} for group in data.get("groups", [])]
    return repr({**data, "groups": groups})


def _data_files(folder: Path) -> Iterator[bytes]:
    """Whatever else is in the kata's folder, since a hook may read it."""
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        parts = path.relative_to(folder).parts
        if parts[0] not in _NOT_DATA and not any(p.startswith((".", "__")) for p in parts):
            yield path.read_bytes()


def _check_enums(file: YamlFile, model: KataFile) -> None:
    known: dict[str, list[str]] = {}
    for name, function in model.functions.items():
        for enum in (each for each in function.all_types() if isinstance(each, Enum)):
            if known.setdefault(enum.name, enum.constructors) != enum.constructors:
                raise file.error(("functions", name), f"two different enums are named {enum.name}")


def _check_agreement(file: YamlFile, model: KataFile, cases: list[Case]) -> None:
    first: dict[Call, Case] = {}
    for index, case in enumerate(cases):
        other = first.setdefault(case.call, case)
        function = model.functions[case.call.function]
        if not function.checker and not function.returns.equal(other.expect, case.expect):
            cause = f"{other.name!r} has the same arguments, and expects something else"
            raise file.error(("cases", index, "expect"), cause)


def _known(file: YamlFile, place: Place, what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise file.error(place, unknown(what, name, known))


def _check_names(
    file: YamlFile, model: KataFile, groups: list[Group], languages: Collection[str]
) -> None:
    _known(file, ("reference",), "language", model.reference, languages)
    for name, function in model.functions.items():
        for language in function.names:
            _known(file, ("functions", name, "names", language), "language", language, languages)
    for key, names in (
        ("groups", [g.name for g in groups]),
        ("cases", [c.name for c in model.cases]),
    ):
        seen = set()
        for index, name in enumerate(names):
            if name in seen:
                raise file.error((key, index, "name"), f"duplicate name {name!r}")
            seen.add(name)
    for index, case in enumerate(model.cases):
        if case.group is not None:
            _known(file, ("cases", index, "group"), "group", case.group, [g.name for g in groups])
    used = {case.group or groups[0].name for case in model.cases}
    for index, group in enumerate(groups):
        for name in group.generate:
            _known(file, ("groups", index, "generate", name), "function", name, model.functions)
        if not group.generate and group.name not in used:
            raise file.error(("groups", index), "this group has no case and generates none")
    if model.growth:
        _known(file, ("growth", "function"), "function", model.growth.function, model.functions)


def _check_hooks(file: YamlFile, model: KataFile, hooks: Hooks) -> None:
    for name, function in model.functions.items():
        if function.checker and "check" not in hooks:
            raise file.error(("functions", name, "checker"), "hooks.py does not define check")
    if "check" in hooks and not any(function.checker for function in model.functions.values()):
        raise file.error(["functions"], "hooks.py defines check, but none has `checker: true`")
    if "admit" in hooks and "admits" not in hooks:
        raise hooks.fault("it defines admit, but the hook is called admits")
    if model.growth and "sized" not in hooks:
        raise file.error(("growth",), "hooks.py does not define sized")


def _case(file: YamlFile, index: int, model: KataFile, groups: list[Group], hooks: Hooks) -> Case:
    entry, place = model.cases[index], ("cases", index)
    if entry.function is None and len(model.functions) > 1:
        raise file.error(place, "the key 'function' is missing")
    name = entry.function or next(iter(model.functions))
    _known(file, (*place, "function"), "function", name, model.functions)
    function = model.functions[name]
    call = Call(name, _arguments(file, (*place, "args"), entry, function))
    if (refusal := hooks.refusal(name, call.args)) is not None:
        raise file.error((*place, "args"), f"admits in hooks.py refuses them: {refusal}")
    has_expect, expect = "expect" in entry.model_fields_set, None
    if has_expect:
        with _located(file, (*place, "expect")):
            expect = function.returns.conform(entry.expect)
    elif entry.example or not function.checker:
        raise file.error(place, "the key 'expect' is missing")
    group = next(group for group in groups if entry.group in (None, group.name))
    if entry.example and group.hidden:
        raise file.error((*place, "example"), "an example cannot be in a hidden group")
    return Case(entry.name, group.name, call, expect, has_expect, entry.example, entry.costly)


def _arguments(file: YamlFile, place: Place, entry: CaseEntry, function: Function) -> list[Any]:
    for name in entry.args:
        _known(file, (*place, name), "argument", name, function.args)
    values = []
    for name, type in function.args.items():
        if name not in entry.args:
            raise file.error(place, f"the argument {name!r} is missing")
        with _located(file, (*place, name)):
            values.append(type.conform(entry.args[name]))
    return values


@contextmanager
def _located(file: YamlFile, place: Place) -> Iterator[None]:
    try:
        yield
    except Mismatch as mismatch:
        raise file.error([*place, *mismatch.place], mismatch.cause) from None


def _bounds(file: YamlFile, name: str, function: Function) -> Bounds:
    def listable(key: str, changes: Narrowing | None) -> list[Type] | None:
        if changes is None:
            return None
        types = _narrowed(file, ("functions", name, key), random, changes)
        if count_tuples(list(types.values())) > MOST_ENUMERATED:
            cause = f"these bounds allow more than {MOST_ENUMERATED:,} inputs"
            raise file.error(("functions", name, key), cause)
        return list(types.values())

    random = _narrowed(file, ("functions", name, "random"), function.args, function.random)
    small, thorough = listable("small", function.small), listable("thorough", function.thorough)
    return Bounds(list(random.values()), small, thorough)


def _narrowed(
    file: YamlFile, place: Place, types: dict[str, Type], changes: Narrowing
) -> dict[str, Type]:
    narrowed = dict(types)
    for name, change in changes.items():
        _known(file, (*place, name), "argument", name, types)
        merged = _merged(file, (*place, name), types[name].model_dump(), change)
        try:
            narrowed[name] = type(types[name]).model_validate(merged)
        except ValidationError as error:
            first = error.errors()[0]
            raise file.error([*place, name, *first["loc"]], first["msg"]) from None
    return narrowed


def _merged(file: YamlFile, place: Place, old: Any, new: Any) -> Any:
    """A type's description with some bounds tightened, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        open_keys = [k for k in old if k.startswith(("min", "max", "of", "keys", "values", "alph"))]
        for key in new:
            _known(file, (*place, key), "bound", key, open_keys)
        return old | {key: _merged(file, (*place, key), old[key], new[key]) for key in new}
    if place[-1] == "of" and isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            raise file.error(place, f"expected bounds for each of the tuple's {len(old)} items")
        return [_merged(file, (*place, i), old[i], new[i]) for i in range(len(old))]
    if isinstance(old, int) and isinstance(new, int):
        tighter = new >= old if str(place[-1]).startswith("min") else new <= old
    elif isinstance(old, str) and isinstance(new, str):
        tighter = set(new) <= set(old)
    else:
        tighter = old is None
    if not tighter:
        raise file.error(place, f"{new!r} is not within the function's own bound, {old!r}")
    return new
