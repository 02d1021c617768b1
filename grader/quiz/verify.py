"""Proving a quiz sound: its key earns full marks in every variant, and its public half is safe."""

from collections.abc import Iterator

from grader.course import Course
from grader.errors import CourseError, InputError
from grader.language import LANGUAGES, Text, localize, say
from grader.quiz import scoring
from grader.quiz.answers import read_answer
from grader.quiz.loading import fault, key_path, load_keys, load_quiz
from grader.quiz.model import PICTURE, Key, Kind, Question, Quiz
from grader.quiz.release import leaks, pictures
from grader.quiz.variants import PLACEHOLDER, View, view_of

VARIANTS = 300


def verify_quiz(course: Course, id: str) -> list[Text]:
    try:
        quiz = load_quiz(course, id)
        used = {"quiz.toml", *pictures(quiz)}
        keys = load_keys(course, quiz)
    except CourseError as error:
        return [error.message]
    if keys is None:
        return [say("{path} is missing. Write the key there.", path=key_path(course, quiz))]
    faults = [*leaks(quiz, keys), *(_strays(quiz, used) if course.has_solutions else ())]
    for question in quiz.questions:
        key = keys[question.id]
        problems = [*_wording(question, key), *_variants(quiz, question, key)]
        faults += [fault(quiz.public, question.id, problem) for problem in problems]
    return faults


def _strays(quiz: Quiz, used: set[str]) -> Iterator[Text]:
    for path in sorted(quiz.public.rglob("[!.]*")):
        if path.is_file() and path.relative_to(quiz.public).as_posix() not in used:
            yield say(
                "{path} is public, but no question uses it. Move it to solutions/.", path=path
            )


def _wording(question: Question, key: Key) -> Iterator[Text]:
    secret = [key.explanation, *key.why.values()]
    computed = ["answer"] if question.kind is Kind.NUMBER else []
    for texts, extra in ((question.texts, []), (secret, computed)):
        names = {name for words in _all(texts) for name in PLACEHOLDER.findall(words)}
        for name in sorted(names - {*question.parameters, *extra}):
            yield say("`{name}` stands in double braces but is not a parameter.", name=name)
    if any(map(PICTURE.search, _all(secret))):
        yield say("an explanation cannot hold a picture, since pictures are public.")
    known = ("true", "false") if question.kind is Kind.TRUE_FALSE else question.options
    for name in key.why:
        if known and name not in known:
            yield say("`why.{name}` is not an option. Correct or remove it.", name=name)
    for name in key.domain.keys() - question.variables:
        yield say("`domain.{name}` is not among `variables`. Correct or remove it.", name=name)


def _variants(quiz: Quiz, question: Question, key: Key) -> Iterator[Text]:
    """The first problem in a large sample of variants."""
    students = range(VARIANTS if question.parameters else 1)
    views = (view_of(quiz, question, str(student)) for student in students)
    for view in {str(view.values): view for view in views}.values():
        try:
            problem = _problem(view, key)
        except (CourseError, InputError) as error:
            problem = error.message
        if problem:
            yield problem
            return


def _problem(view: View, key: Key) -> Text | None:
    for texts in (view.options, view.targets):
        for language in LANGUAGES:
            if len({localize(text, language) for text in texts.values()}) < len(texts):
                return say("two options read the same. Reword one of them.")
    if view.kind is Kind.ESSAY:
        return None
    if scoring.credit(view, key, read_answer(view, scoring.right_answer(view, key))) != 1:
        return say("the key does not earn full marks. Check its `answer`.")
    if view.kind in (Kind.NUMBER, Kind.TEXT, Kind.EXPRESSION):
        for wrong in key.why:
            if scoring.credit(view, key, scoring.written_out(view, wrong)):
                return say(
                    "the wrong answer `{answer}` earns marks {values}. "
                    "Change the parameters or the tolerance.",
                    answer=wrong,
                    values=str(view.values),
                )
    if view.kind is Kind.NUMBER and not (key.tolerance or key.relative_tolerance):
        shown = str(scoring.right_answer(view, key))
        if len(shown.partition(".")[2]) > 8:
            return say("nobody will type {answer} exactly. Set a `tolerance`.", answer=shown)
    return None


def _all(texts: list[Text]) -> list[str]:
    return [localize(text, language) for text in texts for language in LANGUAGES]
