import re

from grader.classroom.marks.register import Register
from grader.course import load_course
from grader.quiz.saving import answer_code
from grader.server.accounts import Role
from grader.server.store import Store
from tests.server.campus import number_of, text_of
from tests.support import grade, write

GROUP = "student,group\nann,Heron\nbob,Heron\n"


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


def test_a_group_is_marked_once_and_a_members_page_changes_only_theirs(own_server, tmp_path):
    server, instructor = own_server, own_server.user(Role.INSTRUCTOR)
    files = {"class/Heron.py": answer_code("terms", "why", "Ours."), "r.csv": GROUP}
    batch = ("batch", "class", "--roster", "r.csv", "--assignment", "quizzed", "--out", server.out)
    assert grade(*batch, "--course", server.course, cwd=write(tmp_path, files)).returncode == 0
    page = instructor.get("/marking/quizzed")
    assert "To mark: 1" in text_of(page)
    assert "ann · bob" in text_of(page)
    [digest] = re.findall(r'name="answer" value="(\w+)"', page.text)
    form = {"student": "ann", "answer": digest, "mark": "2"}
    instructor.post("/marking/quizzed?question=terms/why", form)
    assert 'name="alone" checked' in instructor.get("/students/quizzed?id=bob").text
    form = {"kind": "mark", "target": "terms/why", "value": "1", "alone": "on"}
    instructor.post("/students/quizzed?id=bob", form)
    with Store(server.out) as store:
        register = Register(store, load_course(server.course), "quizzed")
        assert [register.standing(id).total for id in ("ann", "bob")] == [2, 1]
