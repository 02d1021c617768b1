import gettext
import locale
import re

import pytest

from grader.language import locale_language, say
from tests import catalogue
from tests.support import grade, write

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
UNSET = dict.fromkeys(VARIABLES, "")
VERBATIM = re.compile(r"`[^`]*`|\{[^{}]*\}|%\(\w+\)s|%|--[a-z-]+[a-z]")


@pytest.fixture(scope="module", params=catalogue.FILES, ids=lambda path: path.parts[-3])
def path(request):
    return request.param


@pytest.fixture(scope="module")
def translations(path):
    return {m.id: m.string for m in catalogue.read(path) if m.id and m.string and not m.fuzzy}


def test_every_message_is_translated_and_none_is_stale(translations):
    messages = {message.id for message in catalogue.extracted() if message.id}
    assert messages == translations.keys(), "run: python -m tests.catalogue"


def test_fields_code_and_options_are_kept(translations):
    for english, translated in translations.items():
        assert set(VERBATIM.findall(translated)) == set(VERBATIM.findall(english)), english


def test_the_compiled_catalogue_is_current(path, translations):
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert {english: compiled.gettext(english) for english in translations} == translations


def test_fields_are_translated_with_their_message():
    words = say("Likely cause: {why}", why=say("Not answered."))
    assert words == {"en": "Likely cause: Not answered.", "zh": "可能的原因：未作答。"}


@pytest.mark.parametrize(
    ("variables", "system", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "C", "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "C", "en"),
        ({"LANGUAGE": "zh_CN:en", "LANG": "C"}, "C", "zh"),
        ({"LANG": "fr_FR.UTF-8"}, "C", "en"),
        ({}, "Chinese (Simplified)_China.936", "zh"),
        ({}, "English_United States.1252", "en"),
    ],
)
def test_the_locale_chooses(monkeypatch, variables, system, language):
    for name, value in (UNSET | variables).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(locale, "setlocale", lambda _: system)
    assert locale_language() == language


@pytest.mark.parametrize(
    ("options", "env"), [(["--lang", "zh"], {}), ([], UNSET | {"LANG": "zh_CN.UTF-8"})]
)
def test_chinese_in_the_terminal_and_the_page(tmp_path, options, env):
    write(tmp_path, {"exercise3.py": "def outlierCleaner(predictions, ages, net_worths):\n    1\n"})
    done = grade("exercise3.py", "--html", "page.html", *options, cwd=tmp_path, env=env)
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "得分：0 / 10" in done.stdout
    assert "函数没有返回值" in done.stdout
    assert "函数没有返回值" in page
    assert "被评分的代码" in page


def test_help_and_usage_errors_are_translated(tmp_path):
    assert "存放结果的文件夹" in grade("batch", "--help", "--lang", "zh", cwd=tmp_path).stdout
    assert "缺少参数" in grade("batch", cwd=tmp_path, env={"LANGUAGE": "zh"}).stderr
    assert "Missing" in grade("batch", "--lang=en", cwd=tmp_path, env={"LANGUAGE": "zh"}).stderr
