"""Finding the GHC that `ghc` on the PATH runs."""

from functools import cache as once
from pathlib import Path

from polykata.errors import Fault
from polykata.languages.toolchain import Toolchain, ask, installation, locate, run_tool

FIX = (
    "Install it with `sudo apt-get install ghc` (or `python3 run_tests.py --setup` in a "
    "checkout), or from https://www.haskell.org/ghcup."
)


def toolchain() -> Toolchain:
    ghc = _behind(locate("ghc", FIX))
    return Toolchain(ghc, ask(ghc, "--numeric-version"), (installation(ghc), _libraries(ghc)))


@once
def _behind(found: Path) -> Path:
    """The compiler itself. A version manager's shim needs files that a sandbox does not show."""
    real = found.resolve()
    is_compiler = real.name.startswith("ghc") or "-ghc" in real.name
    if is_compiler and real.parent.name == "bin" and real.parent.parent in _libraries(real).parents:
        return real
    # The shim may choose another version tomorrow, so its answer is not kept in the cache.
    libraries = Path(run_tool(found, "--print-libdir")).resolve()
    for prefix in reversed(libraries.parents):
        for candidate in sorted(prefix.glob("bin/ghc-[0-9]*")) + sorted(prefix.glob("bin/ghc")):
            if _has_libraries(candidate.resolve(), libraries):
                return candidate.resolve()
    return real


def _has_libraries(ghc: Path, libraries: Path) -> bool:
    try:
        return _libraries(ghc) == libraries
    except Fault:
        return False


def _libraries(ghc: Path) -> Path:
    return Path(ask(ghc, "--print-libdir")).resolve()
