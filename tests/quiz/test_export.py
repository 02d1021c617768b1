"""Exports, read back by other people's parsers and, where those stop, by the format's own rules."""

import base64
import re
import warnings
import zipfile
from xml.etree import ElementTree

import pytest
import qti2latex
from moodle_xml_parser.parser import parse_file

from grader.course import load_course
from grader.errors import InputError
from grader.quiz.export import export_quiz
from grader.quiz.export.items import MARKDOWN
from grader.quiz.paper import Paper
from grader.report.markup import markdown
from tests.quiz.sample import KEY, QUIZ, make_course, right_answers
from tests.support import ROOT

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    from pygiftparser import parser as gift

HELD = ["planet", "primes", "round", "product", "keyword", "capitals", "opinion"]
AWKWARD = r"Is `{a: b} = ~c # d \\ <i>` true if $x_{1} < 2$?\n\n```\nif x:\n    y\n```"


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path, quiz=QUIZ.replace("The Earth is round.", AWKWARD))


def export(course, format, quiz="sample", language="en", folder=None):
    out = (folder or course.root) / "out"
    losses = export_quiz(course, quiz, format, out, language)
    return out, [loss["en"] for loss in losses]


def left_out(losses):
    return [match[1] for loss in losses if (match := re.match(r"`(\w+)` is left out", loss))]


def read_gift(path):
    with path.open(encoding="utf-8") as file:
        return {q.title: q for q in gift.parseFile(file) if "$CATEGORY" not in q.source}


def read_qti(path):
    with zipfile.ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        files = [package.read(file.get("href")) for file in manifest.findall(".//{*}file")]
    items = qti2latex.findall_anyns(ElementTree.fromstring(files[0]), "item")
    return {item.get("title"): item for item in items}, files[1:]


def qti_score(item, **responses):
    """Run an item's response processing as QTI 1.2 defines it."""

    def holds(node):
        given = responses.get(node.get("respident"), [])
        return {
            "varequal": lambda: node.text in given,
            "vargte": lambda: given[0] >= float(node.text),
            "varlte": lambda: given[0] <= float(node.text),
            "not": lambda: not holds(node[0]),
            "or": lambda: any(map(holds, node)),
        }.get(node.tag.partition("}")[2], lambda: all(map(holds, node)))()

    rules = [r for r in item.findall(".//{*}respcondition") if r.find("{*}setvar") is not None]
    return sum(float(rule.find("{*}setvar").text) for rule in rules if holds(rule[0]))


def test_moodle_xml(course):
    out, losses = export(course, "moodle-xml")
    planet, primes = parse_file(out)["multichoice"]
    assert (planet.single, primes.single, primes.default_grade) == (True, False, 2)
    assert {(o.answer, o.score_fraction, o.feedback) for o in planet.options} == {
        ("<p>Jupiter</p>", 100, ""),
        ("<p>Mars</p>", 0, "<p>SECRET small</p>"),
        ("<p>Earth</p>", 0, ""),
        ("<p>Venus</p>", 0, ""),
    }
    assert sorted(o.score_fraction for o in primes.options) == [-33.33333] * 3 + [50] * 2
    questions = {q.findtext("name/text"): q for q in ElementTree.parse(out).getroot()[1:]}
    assert (list(questions), left_out(losses)) == (HELD, ["square", "sizes"])

    def right(name):
        return [a.findtext("text") for a in questions[name].findall("answer[@fraction='100']")]

    assert (right("round"), right("keyword")) == (["true"], ["def", "lambda"])
    assert float(*right("product")) == right_answers(course, "")["product"]
    assert questions["product"].findtext("answer/tolerance") == "0.1"
    pairs = questions["capitals"].findall("subquestion")
    assert {pair.findtext("answer/text"): pair.findtext("text") for pair in pairs} == {
        "Santiago": "<p>Chile</p>",
        "Lima": "<p>Peru</p>",
        "Quito": "",
    }
    picture = questions["planet"].find("questiontext/file")
    assert f'src="@@PLUGINFILE@@/{picture.get("name")}"' in planet.text_pre_parse
    assert base64.b64decode(picture.text) == b"<svg/>"


def test_gift(course):
    out, losses = export(course, "gift")
    questions = read_gift(out)
    assert (list(questions), left_out(losses)) == (HELD[1:], ["planet", "square", "sizes"])
    assert [type(question.answers).__name__ for question in questions.values()] == [
        *("MultipleChoicesSet", "TrueFalseSet", "NumericAnswerSet"),
        *("ShortSet", "MatchingSet", "Essay"),
    ]
    options = questions["primes"].answers.answers
    assert {o.answer for o in options if o.fraction == 50} == {"<p>5</p>", "<p>7</p>"}
    assert questions["round"].answers.answer is True
    number = questions["product"].answers.answers[0]
    assert (number.value, number.tolerance) == (right_answers(course, "")["product"], 0.1)
    assert [answer.answer for answer in questions["keyword"].answers.answers] == ["def", "lambda"]
    assert "`primes` loses its points: set them to 2." in losses


def test_gift_escapes_whatever_has_a_meaning_in_it(course):
    text = export(course, "gift")[0].read_text(encoding="utf-8")
    prompt = re.search(r"^::round::\[html\]((?:\\.|[^\\~=#{}:\n])*)\{$", text, re.MULTILINE)[1]
    assert re.sub(r"\\(.)", lambda m: "\n" if m[1] == "n" else m[1], prompt) == (
        r"<p>Is <code>{a: b} = ~c # d \ &lt;i&gt;</code> true if \(x_{1} &lt; 2\)?</p>"
        "\n<pre><code>if x:\n    y\n</code></pre>"
    )


@pytest.mark.parametrize("answer", ['"->"', '"Def", case_sensitive = true'])
def test_gift_leaves_out_text_that_it_would_mark_wrongly(tmp_path, answer):
    course = make_course(tmp_path, key=KEY.replace('["def", "lambda"]', answer))
    assert "keyword" in left_out(export(course, "gift")[1])


def test_qti(course):
    out, losses = export(course, "qti")
    items, pictures = read_qti(out)
    assert (list(items), left_out(losses), pictures) == (HELD, ["square", "sizes"], [b"<svg/>"])
    assert qti2latex.get_qti_metadata(items["primes"]) == {
        "question_type": "multiple_answers_question",
        "points_possible": "2",
    }

    def labels(name, *texts):
        found = {re.sub("</?p>", "", t): ident for ident, t in qti2latex.get_choices(items[name])}
        return [found[text] for text in texts]

    def score(name, *texts):
        return qti_score(items[name], response1=labels(name, *texts))

    assert (score("planet", "Jupiter"), score("planet", "Mars")) == (100, 0)
    assert (score("primes", "5", "7"), score("primes", "5", "7", "9")) == (100, 0)
    assert (score("round", "True"), score("round", "False")) == (100, 0)
    right = right_answers(course, "")["product"]
    assert [qti_score(items["product"], response1=[right + d]) for d in (0.09, 0.2)] == [100, 0]
    assert qti2latex.get_correct_idents(items["keyword"]) == {"def", "lambda"}
    countries = {
        lid.findtext("{*}material/{*}mattext"): lid.get("ident")
        for lid in items["capitals"].findall(".//{*}response_lid")
    }
    for country, marks in (("<p>Peru</p>", 50), ("<p>Chile</p>", 0)):
        response = {countries[country]: labels("capitals", "Lima")}
        assert qti_score(items["capitals"], **response) == marks


@pytest.mark.parametrize("format", ["moodle-xml", "gift", "qti"])
def test_every_bundled_question_is_written_or_named(tmp_path, format):
    course = load_course(ROOT)
    for quiz in course.quizzes:
        out, losses = export(course, format, quiz, "zh", tmp_path)
        if format == "moodle-xml":
            written = [name.text for name in ElementTree.parse(out).findall("question/name/text")]
        elif format == "gift":
            written = [name for name, question in read_gift(out).items() if question.valid]
        else:
            written = list(read_qti(out)[0])
        questions = [question.id for question in Paper(course, quiz).quiz.questions]
        assert sorted(written + left_out(losses)) == sorted(questions)


def test_no_bundled_question_invites_a_fraction_that_an_lms_would_misread():
    course = load_course(ROOT)
    questions = (one for quiz in course.quizzes for one in Paper(course, quiz).quiz.questions)
    prompts = [str(question.prompt) for question in questions if question.kind == "number"]
    assert prompts
    assert not [prompt for prompt in prompts if re.search("a fraction|用分数", prompt)]


@pytest.mark.parametrize(
    ("format", "wrong", "noted"),
    [("qti", 3, True), ("qti", 1, True), ("qti", 2, False), ("qti", 0, False), ("gift", 3, False)],
)
def test_canvass_other_price_for_a_wrong_tick_is_named(tmp_path, format, wrong, noted):
    options = ["five", "seven", *["four", "nine", "six"][:wrong]]
    line = "options = { " + ", ".join(f'{name} = "{name}"' for name in sorted(options)) + " }"
    quiz = re.sub(r"options = \{ five.*", line, QUIZ)
    course = make_course(tmp_path, quiz=quiz, key=KEY.replace(', why.six = "SECRET even"', ""))
    note = f"`primes` loses 1/2 of its points for a wrong tick in Canvas, and 1/{wrong} here."
    assert [loss for loss in export(course, format)[1] if "tick" in loss] == [note] * noted


@pytest.mark.parametrize(("format", "note"), [("gift", "may be shuffled"), ("qti", "one order")])
def test_only_gift_cannot_keep_an_option_last(tmp_path, format, note):
    quiz = QUIZ.replace('id = "primes"', 'id = "primes"\nlast = ["six"]')
    losses = export(make_course(tmp_path, quiz=quiz), format)[1]
    assert [note in loss for loss in losses if "last" in loss] == [True]


def test_an_export_needs_the_key(tmp_path):
    with pytest.raises(InputError, match="needs the key"):
        export(make_course(tmp_path, key=None), "gift")


def test_prices_are_no_formula_in_an_export_as_on_a_page():
    assert MARKDOWN.render("$5-$10") == markdown("$5-$10") == "<p>$5-$10</p>\n"
