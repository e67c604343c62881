import pytest

from polykata.languages.python.mutation import mutants


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("č = (a) <= (b)", {"č = (a) < (b)"}),
        ("x += a  # not in", {"x -= a  # not in"}),
        (
            "x = not a or b not in c",
            {"x = a or b not in c", "x = not a and b not in c", "x = not a or b in c"},
        ),
        ("x = range(n)", {"x = range(n + 1)", "x = range(n - 1)"}),
        ("x = min(a[2:])", {"x = max(a[2:])", "x = min(a[1:])", "x = min(a[3:])"}),
        ("x: a | b = True", {"x: a | b = False"}),
        ("raise E(a + 1)", set()),
    ],
)
def test_operators_constants_and_bounds_are_changed_one_at_a_time(source, expected):
    assert {mutant.source for mutant in mutants(source)} == expected
