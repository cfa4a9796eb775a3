"""What editors and `inspect` can find out."""

import inspect
import typing

import pytest

import public_surface
import queenside as qs
from queenside._board.formats import FORMATS

LOOKAHEAD = qs.PROBLEM_METHODS[1:]


def test_the_source_of_every_class_and_function_is_found():
    for name, value in public_surface.names().items():
        if inspect.isclass(value) or inspect.isfunction(value):
            assert f" {value.__name__}" in inspect.getsource(value), name
    assert inspect.getsource(qs.Board).startswith("class Board:")


def test_every_annotation_can_be_evaluated():
    annotated = public_surface.callables() | public_surface.classes() | {"Board()": qs.Board.__new__}
    for name, cls in public_surface.classes().items():
        members = public_surface.members(cls).items()
        annotated |= {f"{name}.{member}": each.fget for member, each in members if isinstance(each, property)}
    del annotated["Comparison.plot"]  # it names matplotlib, which need not be installed
    hints = {name: typing.get_type_hints(value) for name, value in annotated.items()}
    assert hints["count"]["problem"] == typing.SupportsIndex | qs.Board | qs.Problem


@pytest.mark.parametrize(
    ("function", "parameter", "choices"),
    [
        (qs.count, "method", ("auto", *qs.METHODS, *LOOKAHEAD)),
        (qs.solve, "method", ("auto", *qs.PROBLEM_METHODS)),
        (qs.reference.count, "method", qs.METHODS + LOOKAHEAD),
        (qs.stats, "method", qs.METHODS[:-1] + LOOKAHEAD),
        (qs.reference.stats, "method", qs.METHODS[:-1] + LOOKAHEAD),
        (qs.trace, "method", qs.METHODS[:-1] + LOOKAHEAD),
        (qs.Board.to_text, "format", FORMATS),
    ],
)
def test_an_editor_is_told_every_choice(function, parameter, choices):
    assert typing.get_args(typing.get_type_hints(function)[parameter]) == choices
