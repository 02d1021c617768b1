"""Results that between them fill every field."""

from fractions import Fraction

from grader.report.charts import Line, Points, plot
from grader.result import (
    Diagnosis,
    Error,
    Evidence,
    ExerciseResult,
    Listing,
    Location,
    Note,
    Result,
    Status,
    TestResult,
)

SOURCE = '''def mean(values):
    """The average,
    or so."""
    # Add them up first.
    return sum(values) / count'''
AT = Location(file="work.ipynb", cell=4, line=5, text=SOURCE.split("\n")[4], function="mean")
ERROR = Error(kind="NameError", message="name 'count' is not defined", frames=(AT,))
CAUSE = Error(
    kind="FileNotFoundError",
    message="No such file: 'sizes.csv'",
    frames=(Location(file="work.ipynb", cell=2, line=1, text='count = len(load("sizes.csv"))'),),
    advice="Hand in `sizes.csv` too.",
)


def check(title, score=0, most=2, **fields):
    return TestResult(
        id=str(title),
        title=title,
        score=Fraction(score),
        max_score=Fraction(most),
        passed=score == most,
        **fields,
    )


def exercise(name, *tests, status=Status.FAILED, most=None, **fields):
    fields.setdefault("title", name.title())
    most = sum(test.max_score for test in tests) if most is None else Fraction(most)
    return ExerciseResult(id=name, status=status, max_score=most, tests=tests, **fields)


def result(*exercises, **fields):
    return Result(files=("work.ipynb",), exercises=exercises, **fields)


CRASHED = exercise(
    "mean",
    *(
        check(f"Mean of {n}", evidence=Evidence(call=f"mean([{n}])", error=ERROR, cause=CAUSE))
        for n in (1, 2, 3)
    ),
    check("Long lists", hidden=True, limit="Stopped after 2 s.", advice="Use one loop."),
    code=(Listing(file="work.ipynb", cell=4, first_line=1, source=SOURCE),),
    errors=(CAUSE,),
    ran_everything=True,
)
WRONG = exercise(
    "slope",
    check("A level line", 2),
    check("A greeting", evidence=Evidence(call="greet()", expected="a b\n", actual="a  b")),
    check("Steep lines", Fraction(2, 3), hidden=True, advice="Try $x < 0$."),
    title={"en": "Slope", "zh": "斜率"},
    diagnosis=Diagnosis(mistake="swapped", explanation=r"You swap $\theta_0$ and $\theta_1$."),
    counterexample=Evidence(
        call="predict(2, 1, 3)", expected="7", actual="5", output="hello\n", remark="2 too low."
    ),
    picture=plot(Line([0, 2], [1, 7], "Right"), Line([0, 2], [3, 5], "Yours"), Points([2], [5])),
    hints=("First step.", "Second step.", r"Last step: $$\frac{y_1 - y_0}{x_1 - x_0}$$"),
    notes=(Note(message="`predict` is defined twice. The last one was graded.", where=AT),),
    skipped=(Location(file="work.ipynb", cell=9, line=1, text="train(model)"),),
    skipped_count=3,
)
RIGHT = exercise("mode", check("Ties", 2), status=Status.PASSED, most=10, unchecked=Fraction(8))
MISSING = exercise(
    "median", status=Status.MISSING, most=10, notes=(Note(message="Rename `Median`.", where=AT),)
)
BROKEN = exercise("range", status=Status.GRADER_ERROR, most=10, notes=(Note(message="Disk full."),))
QUIZ = exercise(
    "quiz",
    check("What is $2^3$?", 2, evidence=Evidence(actual="8")),
    check("Pick one.\n\n- a\n- b", evidence=Evidence(actual="a", expected="b"), advice="Not *a*."),
    check("Explain.", pending=True, evidence=Evidence(actual="Because\nit is.")),
    is_quiz=True,
)
EVERYTHING = result(WRONG, CRASHED, RIGHT, MISSING, BROKEN, QUIZ, protections=("landlock",))


def saying(text):
    """A result with `text` in every field that a student can influence."""
    at = Location(file=text, cell=1, line=1, text=text, function=text)
    error = Error(kind=text, message=text, frames=(at,), advice=text)
    cause = Error(kind="", message=text)
    seen = Evidence(
        call=text, expected="1", actual=text, remark=text, output=text, error=error, cause=cause
    )
    notes = (Note(message=text, where=at),)
    failed = exercise(
        "one",
        check("Public", evidence=seen),
        check("Hidden", hidden=True, limit=text),
        notes=notes,
        code=(Listing(file=text, first_line=1, source=text),),
        skipped=(at,),
        skipped_count=1,
        errors=(Error(kind="Other", message=text),),
        counterexample=seen,
        picture=plot(Line([0], [0], text), title=text),
    )
    quiz = exercise("two", check("Why?", pending=True, evidence=seen), is_quiz=True)
    return Result(files=(text,), exercises=(failed, quiz), notes=notes)
