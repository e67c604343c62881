"""Finding where an object keeps its fields. The handed-out tests include these functions."""

from __future__ import annotations

from . import use_own_builtins

use_own_builtins(globals())


def parameters_of(cls: type) -> list[str]:
    """The names of the values that a class is built from, in order."""
    for method in ("__init__", "__new__"):
        if code := getattr(getattr(cls, method), "__code__", None):
            return list(code.co_varnames[1 : code.co_argcount])
    return []


def attributes_of(value: object, kinds: dict[str, str]) -> list[str | None]:
    """For each field, given with the kind of its type, the attribute that holds it or None."""
    parameters = parameters_of(type(value))
    found = []
    for index, field in enumerate(kinds):
        name = parameters[index] if index < len(parameters) else field
        spellings = [each for each in (name, f"_{name}") if hasattr(value, each)]
        found.append(next((s for s in spellings if not callable(getattr(value, s))), None))
    if None in found:
        traced = traced_attributes(type(value), list(kinds.values()))
        found = [name or other for name, other in zip(found, traced, strict=True)]
    spare = [name for name in stored_in(value) if name not in found]
    for index, field in enumerate(kinds):
        if found[index] is None and field in spare:
            found[index] = field
            spare.remove(field)
    if len(spare) == found.count(None):
        found = [name or spare.pop(0) for name in found]
    return found


def traced_attributes(cls: type, kinds: list[str]) -> list[str | None]:
    """Build an object from values that can be told apart, and see where each ends up."""
    markers = [marker_for(kind, index) for index, kind in enumerate(kinds)]
    try:
        stored = stored_in(cls(*markers))
    except Exception:
        return [None] * len(kinds)
    held = {name: list(v) if isinstance(v, (tuple, set)) else v for name, v in stored.items()}
    return [next((name for name in held if marker == held[name]), None) for marker in markers]


def marker_for(kind: str, index: int) -> object:
    if kind in ("int", "float"):
        return 11 + index
    if kind in ("string", "char"):
        return chr(ord("p") + index)
    return [object()] if kind in ("list", "set") else object()


def stored_in(value: object) -> dict[str, object]:
    slots = [
        name
        for cls in reversed(type(value).__mro__)
        for name, member in vars(cls).items()
        if type(member).__name__ == "member_descriptor" and hasattr(value, name)
    ]
    return {name: getattr(value, name) for name in [*slots, *getattr(value, "__dict__", ())]}
