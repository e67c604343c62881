"""The Haskell that connects a kata's functions to the driver."""

from collections.abc import Iterable

from polykata.katas.schema import Function
from polykata.languages.haskell.module import DRIVER, ENTRY
from polykata.languages.haskell.notation import notation


def binding(key: str, function: Function, reference: str) -> str:
    """A declaration that offers `reference`, a name in the solution, as the kata's function."""
    variables = [f"arg'{index}" for index in range(len(function.args))]
    call = " ".join([reference, *variables])
    code = f"{DRIVER}.result {notation(function.returns).encoder} ({call})"
    for variable, type in reversed(list(zip(variables, function.args.values(), strict=True))):
        code = f"{DRIVER}.argument {notation(type).decoder} (\\{variable} -> {code})"
    spelling = reference.rpartition(".")[2]
    return f'polykata\'f\'{key} = {DRIVER}.function "{key}" "{spelling}" ({code})'


def main(keys: Iterable[str]) -> str:
    bindings = ", ".join(f"polykata'f'{key}" for key in keys)
    return f"{ENTRY} = {DRIVER}.serve [{bindings}]"
