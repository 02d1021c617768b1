"""The class report."""

import statistics
from collections import Counter
from collections.abc import Callable, Sequence

from markupsafe import Markup

from grader.classroom.marks.policy import Standing
from grader.classroom.marks.register import Register
from grader.classroom.reports.analysis import Analysis
from grader.classroom.reports.attention import attention, state_titles
from grader.language import Text, say
from grader.points import total
from grader.report.charts import Bars, plot
from grader.report.html import environment, script, script_source
from grader.report.plain import printable


def class_page(
    register: Register,
    language: str,
    link: Callable[[str], str | None],
    standings: Sequence[Standing] | None = None,
    moves: Sequence[object] = (),
    template: str = "class.html",
    **context: object,
) -> str:
    """`link` gives the address of a student's page. `template` may extend class.html."""
    standings = register.standings() if standings is None else standings
    analysis, marks = Analysis(register, standings), register.max_marks()
    totals = sorted(standing.total for standing in standings if standing.total is not None)
    most = total(marks.values())
    leads, other_leads = analysis.leads()
    page = environment(language).get_template(template)
    return printable(
        page.render(
            register=register,
            standings=standings,
            people={one.student: _mention(one, link(one.student)) for one in standings},
            marks=marks,
            most=most,
            totals=totals,
            mean=total(totals) / len(totals) if totals else None,
            median=statistics.median(totals) if totals else None,
            distribution=_distribution([float(mark / (most or 1)) for mark in totals]),
            concerns=attention(register, standings),
            states=state_titles(),
            moves=moves,
            items=list(analysis.items()),
            leads=leads,
            other_leads=other_leads,
            script=script("class.js"),
            script_source=script_source("class.js"),
            **context,
        )
    )


def _mention(standing: Standing, address: str | None) -> Markup:
    return Markup('<a href="{1}">{0}</a>' if address else "{0}").format(standing.label, address)


def _distribution(shares: Sequence[float]) -> Text:
    counts = Counter(int(round(share * 10, 6)) for share in shares)
    bars = Bars([f"{10 * n}" for n in range(11)], [counts[n] for n in range(11)])
    return plot(bars, x_label=say("Percent, rounded down to tens"), y_label=say("Students"))
