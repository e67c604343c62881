"""Running the answer's file, as a module or as a program, with its helpers in reach."""

# ruff: noqa: PTH113, PTH119, PTH120, PTH122, PTH123
from __future__ import annotations

import builtins
import sys
from os.path import basename, dirname, isfile, splitext
from sys import modules, stdlib_module_names

from . import TYPE_CHECKING, stand_ins, use_own_builtins

if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

use_own_builtins(globals())

_Module = type(sys)


class Answer:
    """`root` is the folder of all that was handed in, and `file` the main file in it."""

    def __init__(self, root: str, file: str, provided: list[str]) -> None:
        self.root, self.file = root + "/", file
        self.name = file.removeprefix(self.root)
        self._provided = provided
        self._folder = dirname(file)
        self._stem = basename(file).partition(".")[0]
        self._standard_path = sys.path[1:]
        self.scope: dict[str, Any] = {}

    def put_on_path(self) -> None:
        """Helpers are found beside the file, as Python finds them, and then in folders above."""
        folders = [self._folder]
        while folders[-1].startswith(self.root):
            folders.append(dirname(folders[-1]))
        sys.path[:] = [self._folder, *self._standard_path, *folders[1:]]
        sys.argv = [self.file]
        if self._stem in stdlib_module_names:
            sys.meta_path.insert(-1, self)

    def find_spec(self, name: str, path: object, target: object = None) -> Any:
        """The task chose the file's name, so the file must not hide a standard module."""
        if name != self._stem:
            return None
        return sys.meta_path[-1].find_spec(name, self._standard_path)

    def compile(self) -> None:
        self._source = _read(self.file)
        self.code = compile(self._source, self.file, "exec", dont_inherit=True)

    def load(self) -> None:
        """Run the compiled file as a module, again for each stand-in that it turns out to need."""
        builtins.__import__ = _import_what_is_written
        try:
            while True:
                try:
                    return self.run(as_program=False)
                except Exception as error:
                    if not (module := stand_ins.lacking(error)):
                        raise
                    stand_ins.install(module)
                    self.forget_modules()
        finally:
            builtins.__import__ = __import__

    def run(self, as_program: bool) -> None:
        package = self._enter_package()
        if as_program:
            name = "__main__"
        elif package:
            name = f"{package}.{self._stem}"
        else:
            name = "solution" if self._stem in (*stdlib_module_names, *modules) else self._stem
        if package and not as_program and name in modules:  # the package has imported it
            self.scope = vars(modules[name])
        else:
            self.scope = _run_module(name, self.code, __package__=package)

    def find(self, name: str) -> Any:
        """What the main file calls by a name, or else a helper, or else a provided module."""
        if name in self.scope:
            return self.scope[name]
        for module in self._own_modules().values():
            if name in vars(module):
                return vars(module)[name]
        for file in self._provided:
            scope = vars(__import__(splitext(file)[0].replace("/", "."), fromlist=["__name__"]))
            if name in scope:
                return scope[name]
        return None

    def place_of_class(self, cls: type) -> dict[str, object]:
        file = getattr(modules.get(cls.__module__), "__file__", None) or ""
        if file.startswith(self.root):
            for number, line in enumerate(_read(file).split("\n"), 1):
                words = line.replace("(", " ").replace(":", " ").split()[:2]
                if words in (["class", cls.__name__], [cls.__name__, "="]):
                    return {"file": file, "line": number}
        return {}

    def forget_modules(self) -> None:
        for name in self._own_modules():
            del modules[name]

    def _own_modules(self) -> dict[str, ModuleType]:
        return {
            name: module
            for name, module in list(modules.items())
            if isinstance(module, _Module)
            and str(vars(module).get("__file__")).startswith(self.root)
        }

    def _enter_package(self) -> str:
        """If the file has relative imports, import the package that it is in, and give its name."""
        levels = _relative_levels(self._source)
        if not levels:
            return ""
        top, inner = self._folder, list[str]()
        while top.startswith(self.root):
            if len(inner) + 1 >= levels and not isfile(f"{dirname(top)}/__init__.py"):
                break
            inner.insert(0, basename(top))
            top = dirname(top)
        name = basename(top)
        if not name.isidentifier() or name in stdlib_module_names:
            name = "solution"
        first = f"{top}/__init__.py"
        code = compile(_read(first) if isfile(first) else "", first, "exec", dont_inherit=True)
        _run_module(name, code, __package__=name, __path__=[top])
        package = ".".join([name, *inner])
        __import__(package)
        return package


def _read(file: str) -> str:
    with open(file, encoding="utf-8") as stream:
        return stream.read()


def _relative_levels(source: str) -> int:
    """The most dots that any `from .x import y` begins with."""
    lines = [line.split() for line in source.split("\n")]
    targets = [words[1] for words in lines if len(words) > 2 and words[0] == "from"]
    return max((len(target) - len(target.lstrip(".")) for target in targets), default=0)


def _run_module(name: str, code: CodeType, **attributes: object) -> dict[str, Any]:
    module = modules[name] = _Module(name)
    scope = vars(module)
    scope.update(attributes, __file__=code.co_filename, __builtins__=builtins)
    exec(code, scope)
    return scope


def _import_what_is_written(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    """`import *` passes over the names in `__all__` that the student has not written yet."""
    module = __import__(name, globals, locals, fromlist, level)
    if fromlist == ("*",) and (names := getattr(module, "__dict__", {}).get("__all__")):
        vars(module)["__all__"] = [each for each in names if hasattr(module, each)]
    return module
