"""What students receive of a quiz, and the ways in which that could give its key away."""

from collections.abc import Iterator, Mapping
from urllib.parse import unquote

import msgspec
import tomli_w
from msgspec.structs import replace

from grader.course import Course
from grader.errors import CourseError
from grader.language import LANGUAGES, Text, localize, say
from grader.quiz.loading import QuizFile, fault, key_path, load_keys, load_quiz
from grader.quiz.model import PICTURE, Key, Kind, Question, Quiz

TELLTALES = {"right", "wrong", "correct", "incorrect", "answer", "key", "distractor", "decoy"}
PLACES = {"first", "second", "third", "one", "two", "three"}


def released_files(course: Course, id: str) -> dict[str, bytes]:
    """The files of exercises/ID/. quiz.toml is written anew, without comments or authored order."""
    quiz = load_quiz(course, id)
    keys = load_keys(course, quiz)
    questions = tuple(
        replace(q, options=_sorted(q.options), targets=_sorted(q.targets)) for q in quiz.questions
    )
    if keys and quiz.graded:
        for question in questions:
            for problem in _telling_names(question, keys[question.id]):
                raise CourseError(fault(quiz.public / "quiz.toml", question.id, problem))
    file = QuizFile(
        title=quiz.title,
        mode="graded" if quiz.graded else "practice",
        pools=quiz.pools,
        questions=questions,
    )
    files = {"quiz.toml": tomli_w.dumps(msgspec.to_builtins(file)).encode(), **pictures(quiz)}
    if keys and not quiz.graded:
        files["key.toml"] = key_path(course, quiz).read_bytes()
    return files


def pictures(quiz: Quiz) -> dict[str, bytes]:
    """The files that the questions show, by their paths in the quiz's folder."""
    return dict(
        picture(quiz, question.id, unquote(address))
        for question in quiz.questions
        for text in question.texts
        for language in LANGUAGES
        for _, address in PICTURE.findall(localize(text, language))
    )


def picture(quiz: Quiz, question: str, address: str) -> tuple[str, bytes]:
    folder = quiz.public.resolve()
    path = (folder / address).resolve()
    if not path.is_relative_to(folder) or not path.is_file():
        problem = say("put the picture `{name}` in this folder.", name=address)
        raise CourseError(fault(quiz.public, question, problem))
    return path.relative_to(folder).as_posix(), path.read_bytes()


def leaks(quiz: Quiz, keys: Mapping[str, Key]) -> Iterator[Text]:
    """Whatever in the author's own quiz.toml hints at the key."""
    for question in quiz.questions:
        problems = list(_telling_names(question, keys[question.id]))
        problems += [
            say(
                "this file is public, so list these by name, in an order that tells nothing: "
                "{names}.",
                names=", ".join(sorted(names)),
            )
            for names in (question.options, question.targets)
            if list(names) != sorted(names)
        ]
        yield from (fault(quiz.public / "quiz.toml", question.id, p) for p in problems)


def _telling_names(question: Question, key: Key) -> Iterator[Text]:
    words = {name: set(name.split("_")) for name in (*question.options, *question.targets)}
    in_order = question.kind in (Kind.ORDERING, Kind.MATCHING)
    telling = [name for name in words if name.partition("_")[0] in TELLTALES]
    telling += [name for name in words if in_order and words[name] & PLACES]
    if isinstance(key.answer, dict):
        telling += [name for name, target in key.answer.items() if words[name] & words[target]]
    if telling:
        yield say(
            "students see the name `{name}`, which hints at the key. Name it for what it says.",
            name=telling[0],
        )


def _sorted(texts: dict[str, Text]) -> dict[str, Text]:
    return dict(sorted(texts.items()))
