import ast

from hypothesis import given
from hypothesis import strategies as st

from grader.authoring.mutants import mutants

CLAMP = '''
def clamp(x, top):
    """Keep x below top + 1."""
    if top < 0:
        raise ValueError(f"{top + 1} is too low")
    return min(x, top)
'''


def test_each_mutant_is_one_labelled_edit():
    found = mutants(CLAMP, "")
    assert list(found) == [
        "clamp: top < 0 -> top <= 0",
        "clamp: top < 0 -> top > 0",
        "clamp: top < 0 -> top < 1",
        "clamp: raise ValueError(f'{top + 1} is too low') -> pass",
        "clamp: min(x, top) -> max(x, top)",
    ]
    edited = CLAMP.replace("min(", "max(")
    assert found["clamp: min(x, top) -> max(x, top)"] == ast.unparse(ast.parse(edited))


def test_labels_outlast_comments_and_other_functions():
    longer = f"# A note.\ndef other(x):\n    return min(x, 0)\n\n{CLAMP}"
    assert set(mutants(CLAMP, "")) < set(mutants(longer, ""))


def test_what_is_given_or_lent_is_left_alone():
    reference = "data = [1, 2]\ndef lent(x): return -x\ndef own(x=3): return -x\ntotal = 7"
    labels = mutants(reference, "data = [1,2]", {"lent"})
    assert list(labels) == ["own: -x -> x", "top level: total = 7 -> total = 8"]


expressions = st.recursive(
    st.sampled_from(["x", "1", "0.5", "True"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["({} + {})", "({} / {})", "({} < {})", "({} or -{})", "round({}, {})"]),
        inner,
        inner,
    ),
    max_leaves=8,
)


@given(expressions)
def test_every_mutant_compiles_and_differs(expression):
    source = f"def f(x):\n    return {expression}"
    for label, mutant in mutants(source, "").items():
        compile(mutant, label, "exec")
        assert mutant != ast.unparse(ast.parse(source))
        assert "\n" not in label
