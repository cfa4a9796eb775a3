"""A text with a wrong or damaged board among right ones never passes `check`, however it is decorated."""

import json
import random
from itertools import islice

import pytest

from queenside import Board, ParseError, solutions
from queenside._board.board import board_of
from queenside._board.formats import Contents


def drawn(queen, empty, between, line="{squares}"):
    def draw(columns):
        n = len(columns)
        rows = (between.join(queen if at == column else empty for at in range(n)) for column in columns)
        return "\n".join(line.format(squares=each, row=row, rank=n - row) for row, each in enumerate(rows))

    return draw


STYLES = {
    "columns": lambda columns: " ".join(map(str, columns)),
    "columns from 1": lambda columns: " ".join(str(column + 1) for column in columns),
    "one a line": lambda columns: "\n".join(map(str, columns)),
    "list": str,
    "dict": lambda columns: str(dict(enumerate(columns))),
    "pairs": lambda columns: str(list(enumerate(columns))),
    "chess": lambda columns: " ".join(f"{'abcdefgh'[c]}{len(columns) - r}" for r, c in enumerate(columns)),
    "fen": lambda columns: Board.from_columns(columns).to_text("fen"),
    "leetcode": lambda columns: json.dumps(drawn("Q", ".", "")(columns).split()),
    "grid": drawn("Q", ".", ""),
    "spaced": drawn("Q", "-", " "),
    "matrix": drawn("1", "0", " "),
    "letters": drawn("O", "X", ""),
    "braces": drawn("1", "0", ", ", "{{{squares}}},"),
    "booleans": drawn("True", "False", ", ", "[{squares}]"),
    "bars": drawn("Q", " ", " | ", "| {squares} |"),
    "ranks": drawn("Q", ".", " ", "{rank} {squares}"),
    "ruled": drawn("Q", " ", " | ", "| {squares} |\n+---+---+---+"),
    "sheet": drawn("Q", "", ","),
    "boxes": drawn("[Q]", "[ ]", ""),
    "digits": lambda columns: "".join(str(column + 1) for column in columns),
}
BEFORE = [
    "",
    "",
    "Solution {k}:\n",
    "Solution {k}: ",
    "Solution #{k}\n",
    "{k}: ",
    "Solution {k} ",
    "Board {k}\n-------\n",
    "해 {k}: ",
]
BETWEEN = ["\n", "\n\n", "\n==========\n", "\n----------\n"]
AROUND = [
    "{}",
    "{}\n2",
    "2\n{}",
    "{}\nTotal: 2",
    "N = {n}\n{}",
    "All solutions\n\n{}\nTime: 0.01 s",
    "```\n{}\n```",
]


def damaged(text, chance):
    """The text with one square or number mistyped, a line left out, or its end cut off."""
    if "\n" in text and chance.random() < 0.2:
        lines = text.split("\n")
        del lines[chance.randrange(len(lines))]
        return "\n".join(lines)
    places = [at for at, sign in enumerate(text) if sign.isalnum() and sign not in "TrueFals"]
    if not places or chance.random() < 0.2:
        return text[: chance.randrange(len(text) // 2, len(text.rstrip(",.|}] ")) - 1)]
    at = chance.choice(places)
    return text[:at] + chance.choice(["", "?", "z", "99", "oops"]) + text[at + 1 :]


def spoilt_text(chance):
    n, draw = chance.choice([4, 5, 6, 8]), STYLES[chance.choice(list(STYLES))]
    right = [list(board.columns) for board in islice(solutions(n), 8)]
    right = chance.sample(right, min(len(right), chance.choice([2, 3])))
    texts, spoilt = list(map(draw, right)), chance.randrange(len(right))
    if chance.random() < 0.4:
        wrong, row = right[spoilt], chance.randrange(n)
        wrong[row] = (wrong[row] + chance.randrange(1, n)) % n
        texts[spoilt] = draw(wrong)
    else:
        while passes(damage := damaged(texts[spoilt], chance)):
            pass
        texts[spoilt] = damage
    before = chance.choice(BEFORE)
    body = chance.choice(BETWEEN).join(before.format(k=k) + text for k, text in enumerate(texts, 1))
    return chance.choice(AROUND).format(body, n=n)


def passes(text):
    try:
        answers = Contents(text, None).answers(None)
    except ParseError:
        return False
    return all(board_of(*board).is_solution for _, board, _ in answers)


@pytest.mark.parametrize("seed", range(4))
def test_one_bad_board_fails_the_whole_text(seed):
    chance = random.Random(seed)
    assert [text for text in (spoilt_text(chance) for _ in range(500)) if passes(text)] == []


@pytest.mark.parametrize(
    "text",
    [
        "Solution 1: 0\n5\n7\n2\n6\n3\n1\n4",
        "Solution 1:\n4\n3\n1\n4\n2\nSolution 2:\n2\n4\n1\n3\n0",
        ",,Q,,\n,,,,Q\n,Q,,,\n,,,Q,",
        "....\n....\n....\n....\n\n.Q..\n...Q\nQ...\n..Q.",
    ],
)
def test_a_bad_board_is_not_taken_for_a_smaller_one_or_for_rulings(text):
    assert not passes(text)
