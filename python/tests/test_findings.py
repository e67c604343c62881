"""The registry of findings is whole."""

import re

from polykata.collection import PACKAGE
from polykata.findings import FAULT, KINDS, RULE, UNDECIDED


def test_every_code_in_use_is_registered_and_every_registered_one_is_used():
    sources = [path for path in PACKAGE.rglob("*.py") if path.name != "findings.py"]
    text = "".join(path.read_text() for path in sources)
    assert set(re.findall(r'code="([\w-]+)"', text)) <= set(KINDS)
    assert {code for code in KINDS if f'"{code}"' not in text} <= {FAULT, RULE, UNDECIDED}
