"""The program that loads one Python answer and serves polykata's requests from it.

It runs apart from polykata, on the standard library alone. An answer may replace anything in a
module or among the builtins, so each module here binds what it needs before the answer runs, and
looks builtins up in the copy below. Start-up is paid for every answer, which is why `json`,
`pathlib`, `re` and `typing` are not imported.
"""

import builtins

__builtins__ = dict(vars(builtins))  # type: ignore[assignment]
TYPE_CHECKING = False
