"""Which assignment a class's work answers, when the instructor does not say."""

import re
from collections import defaultdict
from collections.abc import Sequence

from grader.classroom.intake.hand_ins import Contents, Delivery, HandIn, is_code
from grader.course import Course
from grader.errors import InputError
from grader.language import say

SAMPLE = 40
# Also inside a notebook's JSON, where a line starts after a quote or an escaped newline.
DEFINED = re.compile(rb'(?:def|class) +(\w+)|(?:^|"|\\n)(\w+) *=', re.MULTILINE)


def choose_assignment(course: Course, delivery: Delivery, earlier: Sequence[str]) -> str:
    """`earlier` are the likelier assignments, which settle a doubt."""
    fitting = _fitting(course, delivery.hand_ins) or list(course.assignments)
    for choices in (fitting, [name for name in fitting if name in earlier]):
        if len(choices) == 1:
            return choices[0]
    raise InputError(
        say(
            "The work does not show which assignment it is for. Add --assignment with one of: "
            "{names}.",
            names=", ".join(fitting),
        )
    )


def choose_assignments(course: Course, delivery: Delivery, earlier: Sequence[str]) -> str:
    """For a class, whose work may span several: `a+b`. `earlier` are those of its gradebook."""
    fitting = _fitting(course, delivery.hand_ins)
    known = [name for name in earlier if not fitting or {name, *name.split("+")} & set(fitting)]
    if len(known) == 1:
        return known[0]
    if earlier:  # a silent switch would replace the folder's grades.csv and pages
        raise InputError(
            say(
                "This --out folder is for {earlier}, but the work may be for another assignment. "
                "Add --assignment, or choose another folder.",
                earlier=", ".join(earlier),
            )
        )
    # Where no name is defined, only a whole script can earn marks; failing that, any will do.
    scripts = {id for id, exercise in course.exercises.items() if not exercise.names}
    possible = [name for name, one in course.assignments.items() if scripts & set(one.exercises)]
    return "+".join(fitting or possible or list(course.assignments)[:1])


def _votes(course: Course, hand_ins: Sequence[HandIn]) -> dict[str, float]:
    """For each exercise or quiz, about how many students answer it."""
    votes: dict[str, float] = defaultdict(float)
    for hand_in in hand_ins:
        files = Contents(hand_in).files
        text = b"\n".join(files[name] for name in files if is_code(name))
        defined = {(a or b).decode() for a, b in DEFINED.findall(text)}
        for id, exercise in course.exercises.items():
            if any(name.rpartition("/")[2] == f"{id}.py" for name in files):
                votes[id] += 1
            elif found := defined.intersection(exercise.names):
                votes[id] += (len(found) / len(exercise.names)) ** 2  # one name may be a helper
        for id in course.quizzes:
            if re.search(rb"""["']%b(\\?["']|[./])""" % re.escape(id.encode()), text):
                votes[id] += 1
    return votes


def _fitting(course: Course, hand_ins: Sequence[HandIn]) -> list[str]:
    if len(course.assignments) == 1:
        return list(course.assignments)
    step = max(1, len(hand_ins) // SAMPLE)
    votes = _votes(course, hand_ins[::step]) or _votes(course, hand_ins[: 25 * SAMPLE])
    if not votes:
        return []
    items = {name: set(assignment.items) for name, assignment in course.assignments.items()}
    covered = {}
    for name, own in items.items():
        answered = own.intersection(votes, course.exercises)
        borrowed = {base for id in answered for base in course.exercises[id].builds_on}
        covered[name] = sum(votes.get(id, 0) for id in own | borrowed)
    best, cast = max(covered.values()), sum(votes.values())
    if best < 0.8 * cast:  # more than the odd student with the wrong file
        return [name for name in items if covered[name] >= min(best, 0.1 * cast)]
    near = [name for name in items if covered[name] >= 0.9 * best]
    return [name for name in near if not any(items[other] < items[name] for other in near)]
