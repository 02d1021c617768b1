import base64
import csv
import json
import re

import pytest
from playwright.sync_api import expect

from tests.server.campus import RIGHT, SMALL_ONLY, number_of
from tests.support import notebook

expect.set_options(timeout=30_000)


@pytest.fixture
def tab(browser):
    """A phone in New York, on which no page may break its own policy or overflow."""
    context = browser.new_context(timezone_id="America/New_York", locale="en-US")
    tab, faults = context.new_page(), []
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield tab
    context.close()
    assert not faults


def sign_in(tab, user):
    requests = []
    tab.on("request", lambda request: requests.append(f"{request.url} {request.headers}"))
    tab.goto(user.link)
    expect(tab.get_by_role("button", name="Sign in")).to_be_focused()
    assert user.token not in tab.url
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("heading", name="Assignments")).to_be_visible()
    assert user.token not in "".join(requests)


def click(tab, name, role="button"):
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tab.get_by_role(role, name=name, exact=True).first.click()


def test_a_students_path(tab, student):
    sign_in(tab, student)
    click(tab, "Mixed work", "link")
    expect(tab.locator("time")).to_have_text(re.compile(r"Jan 31, 2099.*10:59.AM EST"))
    with tab.expect_download() as download:
        click(tab, "Download the starter notebook", "link")
    starter = json.loads(download.value.path().read_bytes())
    [stub] = (cell for cell in starter["cells"] if "def double" in "".join(cell["source"]))
    stub["source"] = SMALL_ONLY
    file = {"name": "作业.ipynb", "mimeType": "text/plain", "buffer": json.dumps(starter).encode()}
    tab.get_by_label("Drop your notebook").set_input_files(file)
    click(tab, "Hand in")
    expect(tab.locator(".score")).to_have_text("1 / 12")
    expect(tab.locator("#receipt")).to_contain_text(re.compile(r"作业.ipynb\s+SHA-256 \w{64}"))

    click(tab, "← Mixed work", "link")
    click(tab, "Quiz: Drill", "link")
    tab.get_by_role("radio", name="Three").check()
    for name in ("Five", "Seven"):
        tab.get_by_role("checkbox", name=name).check()
    for label, choice in (("1.", "Low"), ("2.", "High"), ("One", "Pair"), ("Four", "Eight")):
        tab.get_by_role("combobox", name=label).select_option(label=choice)
    click(tab, "Save and check")
    expect(tab.get_by_text("Three leaves a remainder.")).to_be_visible()
    expect(tab.get_by_text("Right.", exact=True)).to_have_count(3)
    tab.get_by_role("radio", name="Two").check()
    expect(tab.locator("#saving")).to_have_text("Saved, but not handed in.")

    click(tab, "← Mixed work", "link")
    click(tab, "Quiz: Terms", "link")
    tab.get_by_role("radio", name="True").check()
    click(tab, "Hand in")
    expect(tab.locator(".score")).to_have_text("6 / 12")
    click(tab, "← Mixed work", "link")
    expect(tab.get_by_role("row")).to_have_count(3)
    click(tab, "中文", "link")
    click(tab, "算术", "link")
    expect(tab.locator("html")).to_have_attribute("lang", "zh-Hans")
    click(tab, "English", "link")
    click(tab, "Sign out")
    expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()


def test_an_instructors_path(tab, server, instructor):
    first, second = server.user(name="a/1 <i>"), server.user(name="a2")
    for student in (first, second):
        student.post("/quizzes/terms/mixed", {"q-why": f"<b>Essay</b> by {student.name}"})
        number = student.grade(RIGHT, "mixed")["receipt"]["attempt"]
    sign_in(tab, instructor)
    click(tab, "Mixed work", "link")
    expect(tab.get_by_role("heading", name="Needs attention")).to_be_visible()

    click(tab, "Marking", "link")
    expect(tab.get_by_text("any use will do")).to_be_visible()
    essay = tab.locator("form", has_text=f"<b>Essay</b> by {first.name}")
    essay.get_by_label("Mark, of 2").fill("1.5")
    essay.get_by_label("Comment").fill("Give an example.")
    essay.get_by_label("Keep for reuse").check()
    tab.locator("form", has_text="by a2").get_by_label("Mark, of 2").fill("0.5")
    essay.get_by_label("Comment").press("Enter")
    expect(essay.get_by_text("Marked")).to_be_visible()
    essay = tab.locator("form", has_text="by a2")
    expect(essay.get_by_label("Mark, of 2")).to_have_value("0.5")
    essay.get_by_role("button", name="Give an example.").click()
    expect(essay.get_by_label("Mark, of 2")).to_have_value("1.5")
    assert "Give an example." in second.get(f"/attempts/{number}").text

    click(tab, first.name, "link")
    expect(tab.locator(".mark")).to_have_text("5.5 / 12")
    tab.locator("#mark select").select_option("double")
    for mark in ("9", "3"):
        tab.locator("#mark [name=value]").fill(mark)
        click(tab, "Set the mark")
        if mark == "9":
            expect(tab.get_by_role("alert")).to_contain_text("not a mark from 0 to 4")
            click(tab, "Go back")
    expect(tab.locator(".mark")).to_have_text("4.5 / 12")
    expect(tab.get_by_role("row", name="Mark · terms/why 1.5")).to_be_visible()
    tab.get_by_label("New deadline").fill("2099-03-01T13:00")
    click(tab, "Extend")
    expect(tab.locator(".facts time")).to_contain_text("Mar 1, 2099")
    click(tab, "Withdraw")
    expect(tab.locator(".facts time")).to_contain_text("Jan 31, 2099")

    click(tab, "Exports", "link")
    with tab.expect_download() as download:
        click(tab, "CSV")
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    totals = {row["student"]: row["total"] for row in rows}
    assert (totals[first.name], totals["a2"]) == ("4.5", "5.5")
    theirs = b"OrgDefinedId,Mixed work Points Grade,End-of-Line Indicator\n#a2,,#\n"
    tab.get_by_label("System").select_option("brightspace")
    tab.get_by_label("to fill in").set_input_files(
        {"name": "a", "mimeType": "a/b", "buffer": theirs}
    )
    click(tab, "Make the file")
    with tab.expect_download() as download:
        click(tab, "Download mixed-brightspace.csv", "link")
    assert b"a2,5.5,#" in download.value.path().read_bytes()


def test_a_notebook_can_run_and_load_nothing(tab, server, student, instructor):
    away = f"{server.url}/away"
    html = (
        f"<script>document.title='ran'</script><img src='{away}' onerror='alert(1)'><img src=away>"
        f"<meta http-equiv=refresh content='0;{away}'><link rel=prefetch href='{away}'>"
        f"<style>@import '{away}'</style><form action='/regrade'><button>Go</button></form>"
        f"<a href='javascript:alert(1)'>link</a><iframe src='{away}'></iframe></div></div>"
        "<table><tr><td style='position: fixed'>A table</td></tr></table>"
    )
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' onload='alert(1)'><image href='{away}'/></svg>"
    bundles = [{"text/html": [html]}, {"image/svg+xml": svg}, {"image/png": '"><script>'}]
    bundles += [{"application/javascript": "alert(1)", "text/plain": "Plain <b>text"}]
    work = json.loads(notebook(RIGHT, "pass"))
    work["cells"][1]["id"] = work["cells"][0]["id"]
    work["cells"][0]["outputs"] = [{"output_type": "display_data", "data": b} for b in bundles]
    prose = (
        rf"# Title {chr(10)}![]({away}) ![](attachment:a) $\text{{<img src={away}>}} x^2$ {html}"
    )
    attached = {"a": {"image/png": base64.b64encode(b"picture").decode()}}
    work["cells"].append({"cell_type": "markdown", "source": prose, "attachments": attached})
    files = {"a.ipynb": json.dumps(work).encode(), "deep.ipynb": b'{"cells":' + b"[" * 10**5}
    number = number_of(student.hand_in(files))

    sign_in(tab, instructor)
    tab.goto(f"{server.url}/attempts/{number}")
    expect(tab.locator(".score")).to_be_visible()
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    with tab.expect_response(re.compile("/view")) as response:
        click(tab, "View", "link")
    assert "sandbox" in response.value.headers["content-security-policy"]
    for words in ("Title", "return 2 * x", "Plain <b>text"):
        expect(tab.locator("article")).to_contain_text(words)
    expect(tab.locator("article td")).to_have_text("A table")
    expect(tab.locator("article msup")).to_have_count(1)
    active = "script, meta, link, style, form, button, iframe, a, [style], [onerror], svg"
    expect(tab.locator("article").locator(active)).to_have_count(0)
    assert [url for url in requests if not url.startswith("data:")] == [response.value.url]
    click(tab, f"← Receipt {number}", "link")
    expect(tab.locator("#receipt")).to_be_visible()
    assert "Download it" in instructor.get(f"/attempts/{number}/view?name=deep.ipynb").text
