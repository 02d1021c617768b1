import html
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.report.commonmark import render
from grader.report.highlight import highlight, numbered
from grader.report.markup import inline, markdown, plain
from grader.report.plain import clipped, printable, told_apart
from grader.report.terminal import readable

ANY_TEXT = st.text(st.characters(codec=None, exclude_categories=()))
CODE = st.lists(
    st.sampled_from([*"\"'#\\\n <>&;3a", '"""', "'''", "def ", "if", "&#34;", "é"])
).map("".join)


def words(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


@given(ANY_TEXT)
def test_printable_text_encodes_and_holds_no_controls(text):
    shown = printable(text).encode().decode()
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", shown)
    assert printable(shown) == shown


def test_printable_spells_out_what_it_removes():
    assert printable("\x1b[2J熵\u202e\ud800\tok\n") == "\\x1b[2J熵\\u202e\\ud800\tok\n"


def test_clipping_says_when_there_is_more():
    assert clipped("a\nb\nc", lines=2) == "a\nb …"
    assert clipped("abc", 2) == "ab …"
    assert clipped("abc\n", 3) == "abc"


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        (("a b", "a  b"), ("a·b", "a··b")),
        (("a\n", "a"), ("a↵\n", "a")),
        (("a b", "a\tb"), ("a·b", "a→b")),
        (("a b", "a\xa0b"), ("a·b", "a\\xa0b")),
        (("1,2", "1，2"), ("1,2", "1\\uff0c2")),
        (("a b", "a c"), ("a b", "a c")),
    ],
)
def test_values_that_look_alike_are_told_apart(values, shown):
    assert told_apart(*values) == shown


@given(CODE)
def test_highlighting_keeps_the_code_and_adds_only_spans(code):
    marked = str(highlight(code))
    assert words(marked) == code.rstrip()
    for line in marked.split("\n"):
        assert re.fullmatch(r'(?:[^<>]|<span class="\w+">[^<>]*</span>)*', line)
        assert not re.search(r"&[^;]*<", line), "an entity was cut in two"


def test_highlighting_knows_strings_from_comments():
    marked = highlight("def f(x1): return 'a # \\' if' + 2  # it's")
    assert [(kind, words(text)) for kind, text in re.findall(r'"(\w+)">(.*?)</', marked)] == [
        ("keyword", "def"),
        ("defined", "f"),
        ("keyword", "return"),
        ("string", "'a # \\' if'"),
        ("number", "2"),
        ("comment", "# it's"),
    ]


def test_lines_are_numbered_as_python_counts_them():
    marked = numbered("a\r\nb\x0c\u2028\rc", 7, {9})
    assert re.findall(r'<(\w+) data-line="(\d+)">(.)', marked) == [
        ("span", "7", "a"),
        ("span", "8", "b"),
        ("mark", "9", "c"),
    ]


def test_plain_text_has_code_and_nothing_else():
    assert plain("*a* `<b>` $x$") == "*a* <code>&lt;b&gt;</code> $x$"


@given(st.lists(st.sampled_from([*"ab_ 1.)`\n-#&;>=!(中。'\"+:\t", "`a_b`", "  "])).map("".join))
def test_the_shortcut_agrees_with_the_parser(text):
    assert html.unescape(markdown(text)) == html.unescape(render(text.rstrip(), None))


def test_ordinary_text_needs_no_parser():
    code = (
        "import sys; from grader.report.markup import markdown;"
        "markdown('`cal_cost` divides by `2 * m` (not m).'); markdown('除以 2m，而不是 m。');"
        "sys.exit('markdown_it' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        r"$\text{<script>alert(1)</script>}$",
        r"$$\text{&lt;script&gt;}$$",
        r"$\href{javascript:alert(1)}{x}$",
        r'$\color{"><script>}{x}$',
        "[x](javascript:alert(1))",
        "![x](https://example.org/x.png)",
        r"$\frac{<script>$",
    ],
)
def test_markdown_lets_nothing_active_through(text):
    assert not re.search(r"<script|<img|href=", markdown(text))


def test_formulas_become_mathml_and_prices_do_not():
    assert "<msub><mi>θ</mi><mn>0</mn></msub>" in markdown(r"$\theta_0$")
    assert 'display="block"' in markdown("$$\nx\n$$")
    assert inline("From $5 to $10, or $5-$10.") == "From $5 to $10, or $5-$10."


@pytest.mark.parametrize("start", ["", "*a*"])
def test_chinese_lines_join_without_a_space(start):
    assert words(inline(f"{start}第一句。\n第二句 one\ntwo")).endswith("第一句。第二句 one\ntwo")


def test_only_pictures_under_the_folder_are_inlined(tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("in/a b.png", "out.png", "in/key.toml"):
        (tmp_path / name).write_bytes(b"123")
    assert 'src="data:image/png;base64,MTIz"' in markdown("![x](<a b.png>)", tmp_path / "in")
    for source in ("../out.png", "key.toml", "absent.png", "%00.png"):
        assert markdown(f"![x]({source})", tmp_path / "in") == "<p>x</p>\n"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"$$\frac{1}{2m}\sum_{i=1}^{m}(h(x_i)-y_i)^2$$", "1/(2m) ∑_(i=1)^m (h(x_i) − y_i)²"),
        (r"$\frac{1}{2}(\frac{a}{b}-y)^2$", "1/2 (a/b − y)²"),
        (r"$H=-\sum_i p_i\log_2 p_i$", "H = −∑_i p_i log₂ p_i"),
        (r"$\hat{y} \le \sqrt{\theta_0+1}$", "ŷ ≤ √(θ₀ + 1)"),
        ("`$x$` costs $5-$6", "`$x$` costs $5-$6"),
    ],
)
def test_formulas_in_a_terminal(text, shown):
    assert readable(text) == shown
