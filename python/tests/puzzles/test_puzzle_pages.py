import io
import random
from itertools import combinations

import pytest
from matplotlib.image import imread

from polykata.puzzles import boards, queens
from support import polykata

PHONE, PROJECTOR = {"width": 390, "height": 844}, {"width": 1920, "height": 1080}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """The addresses of an empty board, and of the whole search for 4 queens."""
    folder = tmp_path_factory.mktemp("pages")
    polykata("board", "--html", folder / "board.html")
    polykata("queens", "replay", 4, "--all", "--out", folder / "replay.html")
    return {name: (folder / f"{name}.html").as_uri() for name in ("board", "replay")}


def square(page, row, column):
    return page.locator(f'[data-row="{row}"][data-column="{column}"]')


def places(squares):
    script = "all => all.map(s => [Number(s.dataset.row), Number(s.dataset.column)])"
    return [tuple(found) for found in squares.evaluate_all(script)]


def having(page, name):
    return places(page.locator(f"#squares .{name}"))


def retype(page, field, text):
    page.locator(field).select_text()
    page.keyboard.type(text)


def size(page):
    row, column = places(page.locator("#squares .square"))[-1]
    return row + 1, column + 1


def knights(page):
    return places(page.locator("#squares .square", has_text="♞"))


def test_clicks_place_and_remove_pieces(page, pages):
    page.goto(pages["board"])
    square(page, 0, 0).click()
    assert having(page, "covered") == [(1, 2), (2, 1)]
    square(page, 1, 2).click()
    assert having(page, "attacked") == [(0, 0), (1, 2)]
    assert page.inner_text("#status") == "Invalid: 2 knights, 1 attacking pair."
    page.keyboard.press("Enter")
    assert page.inner_text("#status") == "Valid: 1 knight, no attacks."
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert square(page, 2, 2).inner_text() == "♞"
    page.fill("#rows", "2")
    page.keyboard.press("Tab")
    assert page.locator("#squares .square").count() == 16 and "1 knight," in page.inner_text(
        "#status"
    )
    page.click("#clear")
    assert "0 knights" in page.inner_text("#status")


def test_the_page_and_the_library_see_the_same_attacks(page, tmp_path):
    chance = random.Random(1)
    board = [[int(chance.random() < 0.2) for _ in range(11)] for _ in range(7)]
    polykata("board", "-", "--piece", "rook", "--html", tmp_path / "b.html", stdin=str(board))
    page.goto((tmp_path / "b.html").as_uri())
    assert page.input_value("#piece") == "rook"
    for piece in "knight", "queen", "king", "rook", "bishop":
        page.select_option("#piece", piece)
        attacks = boards.attacks(board, piece)
        assert having(page, "attacked") == sorted({end for pair in attacks for end in pair})
        assert page.locator("#lines line").count() == len(attacks) > 0


def test_the_first_click_after_typing_a_size_counts(page, pages):
    page.goto(pages["board"])
    for typed, column, columns in ("12", 3, 12), ("0", 4, 12), ("5", 0, 5):
        retype(page, "#columns", typed)
        box = square(page, 2, column).bounding_box()
        page.mouse.click(box["x"] + 5, box["y"] + 5)  # a locator would try again by itself
        assert (2, column) in knights(page)
        assert size(page) == (8, columns) and page.input_value("#columns") == str(columns)


def test_a_slip_in_a_size_loses_no_piece(page, pages):
    page.goto(pages["board"])
    square(page, 7, 7).click()
    for slip in "1", "0", "-3", "2.5", "888", "e":
        for field in "#rows", "#columns":
            retype(page, field, slip)
            page.keyboard.press("Tab")
        assert size(page) == (int(page.input_value("#rows")), int(page.input_value("#columns")))
        retype(page, "#rows", "8")
        retype(page, "#columns", "8")
        assert knights(page) == [(7, 7)]
    retype(page, "#rows", "7")
    assert page.inner_text("#status").endswith("Enlarge the board to bring back 1 knight.")
    page.click("#clear")
    retype(page, "#rows", "8")
    assert knights(page) == []


def test_after_back_the_controls_agree_with_the_board(page, pages):
    page.goto(pages["board"])
    retype(page, "#rows", "5")
    page.select_option("#piece", "rook")
    square(page, 4, 1).click()
    page.goto(pages["replay"])
    page.click("#solution")
    page.go_back()
    assert (page.input_value("#piece"), page.input_value("#rows")) == ("rook", "5")
    assert size(page) == (5, 8) and square(page, 4, 1).inner_text() == "♜"
    page.reload()
    assert (page.input_value("#piece"), page.input_value("#rows")) == ("knight", "8")
    assert size(page) == (8, 8) and "0 knights" in page.inner_text("#status")
    page.go_forward()
    assert page.inner_text("#counter") == f"Step {page.input_value('#step')} of 32"


def test_the_board_is_one_tab_stop(page, pages):
    page.goto(pages["board"])
    page.focus("#columns")
    focused = page.locator("#squares :focus")
    for keys, expected in [
        ("Tab", [(0, 0)]),
        ("ArrowUp ArrowRight ArrowDown", [(1, 1)]),
        ("Shift+Tab", []),
        ("Tab", [(1, 1)]),
        ("Tab", []),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        assert places(focused) == expected


def test_the_replay_follows_the_real_search(page, pages):
    page.goto(pages["replay"])
    standing = []
    for action, row, column in queens.trace(4):
        page.keyboard.press("ArrowRight")
        standing = [*standing, (row, column)] if action == "place" else standing[:-1]
        assert having(page, "queen") == standing
    assert page.inner_text("#status").endswith("The search is over: 2 solutions.")
    page.click("#restart")
    page.click("#forward")
    page.click("#forward")
    assert page.inner_text("#status").endswith("Row 2 has no safe square.")
    page.select_option("#speed", "25")
    page.click("#play")
    page.wait_for_selector("text=Solution 1: columns 1, 3, 0, 2.")
    page.click("#solution")
    assert having(page, "solved") == [(0, 2), (1, 0), (2, 3), (3, 1)]
    page.click("#back")
    assert having(page, "queen") == [(0, 2), (1, 0), (2, 3)]


def test_the_replay_says_why_a_queen_goes_and_marks_what_was_tried(page, pages):
    page.goto(pages["replay"])
    no_square, all_tried = (
        "Row {} has no safe square.",
        "Every safe square of row {} has been tried.",
    )
    # Worked by hand: the step, the reason, the queen who goes, the tried squares and the full row.
    for step, reason, queen, tried, full_row in [
        (3, no_square.format(2), (1, 2), [], [2]),
        (6, no_square.format(3), (2, 1), [(1, 2)], [3]),
        (7, all_tried.format(2), (1, 3), [(1, 2), (2, 1)], [2]),
        (8, all_tried.format(1), (0, 0), [(1, 2), (1, 3)], [1]),
        (13, "That solution is counted.", (3, 2), [(0, 0)], []),
    ]:
        page.fill("#step", str(step))
        taken_back = f"Take back the queen in row {queen[0]}, column {queen[1]}."
        assert page.inner_text("#status") == f"{reason} {taken_back}"
        assert (having(page, "removed"), having(page, "tried")) == ([queen], tried)
        row = [(r, c) for r in full_row for c in range(4)]
        assert having(page, "dead-end") == row
        assert set(row) <= {*tried, *having(page, "covered")}


def test_on_a_projector_the_numbered_board_fills_the_screen(page, pages):
    page.set_viewport_size(PROJECTOR)
    for name, side in ("replay", 4), ("board", 8):
        page.goto(pages[name])
        assert page.locator("#squares").bounding_box()["height"] > 900
        assert page.evaluate("document.documentElement.scrollHeight") == 1080
        assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= 24
        last = square(page, side - 1, side - 1).bounding_box()
        for numbers, axis, extent in ("row", "y", "height"), ("column", "x", "width"):
            labels = page.locator(f"#{numbers}-numbers span")
            assert labels.all_inner_texts() == [str(number) for number in range(side)]
            assert 0 < labels.last.bounding_box()[axis] - last[axis] < last[extent] / 2


@pytest.mark.parametrize("screen", [PHONE, PROJECTOR], ids=["phone", "projector"])
def test_nothing_moves_as_the_replay_goes_on(page, pages, screen):
    page.set_viewport_size(screen)
    page.goto(pages["replay"])
    layouts = page.evaluate("""() => {
        const parts = [...document.querySelectorAll("#squares, button, input, select, .key")];
        const layout = () => JSON.stringify(parts.map((part) => part.getBoundingClientRect()));
        return Array.from({ length: 33 }, (_, step) => {
            const seen = layout();
            document.getElementById(step ? "forward" : "play").click();
            return seen;
        });
    }""")
    assert len(set(layouts)) == 1 and page.inner_text("#counter") == "Step 32 of 32"
    assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_square_looks_different_in_forced_colours(page, pages, scheme):
    page.set_viewport_size(PHONE)
    page.emulate_media(forced_colors="active", color_scheme=scheme)

    def assert_all_differ(*squares):
        screen = imread(io.BytesIO(page.screenshot()))
        boxes = [square(page, *place).bounding_box() for place in squares]
        corners = [(round(box["y"]), round(box["x"])) for box in boxes]
        side = int(boxes[0]["width"]) - 1
        looks = [screen[y + 1 : y + side, x + 1 : x + side] for y, x in corners]
        for a, b in combinations(looks, 2):
            assert (abs(a - b).max(axis=2) > 0.2).mean() > 0.01

    page.goto(pages["replay"])
    page.fill("#step", "9")  # the first queen has moved on to column 1
    assert_all_differ((0, 1), (0, 0), (0, 2), (0, 3), (1, 1))  # queen, tried, light, dark, attacked
    page.goto(pages["board"])
    for place in (0, 0), (1, 2), (6, 6):
        square(page, *place).click()
    page.focus("#clear")
    assert_all_differ((0, 0), (6, 6), (7, 7), (7, 6), (2, 4))  # attacked, safe, light, dark, dot
