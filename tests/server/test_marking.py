import re

from grader.classroom.marks.register import Register
from grader.course import load_course
from grader.server.accounts import Role
from grader.server.store import Store
from tests.server.campus import number_of


def test_the_page_marks_each_essay_that_may_be_the_best(own_server):
    server, header = own_server, "[assignments.mixed]\n"
    settings = server.course / "exercises/course.toml"
    server.stop()
    rules = settings.read_text(encoding="utf-8").replace(header, f'{header}counts = "best"\n')
    settings.write_text(rules, encoding="utf-8")
    server.start()
    student, instructor = server.user(), server.user(Role.INSTRUCTOR)
    for words in ("First.", "Second."):
        form = {"q-why": words, "action": "hand_in"}
        student.result(number_of(student.post("/quizzes/terms/mixed", form)))
    for mark in ("0", "1"):
        digest = re.search(r'name="answer" value="(\w+)"', instructor.get("/marking/mixed").text)[1]
        form = {"student": student.name, "answer": digest, "mark": mark, "comment": f"Got {mark}"}
        assert instructor.post("/marking/mixed?question=terms/why", form).status_code == 303
    with Store(server.out) as store:
        second, first = ([e.attempt for e in store.history("mixed")][at : at + 2] for at in (0, 2))
        standing = Register(store, load_course(server.course), "mixed").standing(student.name)
    assert [first, second] == [[attempt.id] * 2 for attempt in standing.attempts]
    assert (standing.total, standing.counted) == (1, standing.attempts[0])
