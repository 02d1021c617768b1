"""An assignment: one `[assignments.NAME]` table of course.toml."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from grader.course.settings import Settings
from grader.language import Text

if TYPE_CHECKING:
    Moment = datetime | None
else:
    Moment = Any  # msgspec has no union of date and datetime, so __post_init__ checks these

Span = Annotated[float, Meta(ge=0, le=100_000)]


class LateStep(Settings, frozen=True, kw_only=True):
    """Work that arrives more than this long after the deadline loses a share of its marks."""

    after_days: Span = 0
    after_hours: Span = 0
    percent: Annotated[float, Meta(ge=0, le=100)]


class Assignment(Settings, frozen=True, kw_only=True):
    title: Text = ""
    exercises: tuple[str, ...] = ()
    quizzes: tuple[str, ...] = ()
    timezone: str = ""
    opens: Moment = None
    due: Moment = None
    closes: Moment = None  # later work does not count
    grace_minutes: Span = 0
    late: tuple[LateStep, ...] = ()
    counts: Literal["latest", "best"] = "latest"
    attempts: Annotated[int, Meta(ge=1)] | None = None  # on the server
    show_hidden: Literal["at_once", "after_deadline", "on_release"] = "at_once"

    def __post_init__(self) -> None:
        self._check_zone()
        for key in ("opens", "due", "closes"):
            if (value := getattr(self, key)) is not None:
                force_setattr(self, key, self._read_moment(key, value))
        moments = [moment for moment in (self.opens, self.due, self.closes) if moment]
        if moments != sorted(moments):
            raise ValueError("`opens`, `due` and `closes` must follow one another")
        if self.late and not self.due:
            raise ValueError("`late` needs a `due` time")
        if self.show_hidden == "after_deadline" and not (self.due or self.closes):
            raise ValueError('`show_hidden = "after_deadline"` needs a `due` time')

    @property
    def items(self) -> tuple[str, ...]:
        return self.exercises + self.quizzes

    @property
    def grace(self) -> timedelta:
        return timedelta(minutes=self.grace_minutes)

    @property
    def zone(self) -> tzinfo:
        if not self.timezone:
            return UTC
        from zoneinfo import ZoneInfo

        return ZoneInfo(self.timezone)

    def local(self, moment: datetime) -> datetime:
        """The time on the course's clock. A time without a zone was read from that clock."""
        return moment.astimezone(self.zone) if moment.tzinfo else moment.replace(tzinfo=self.zone)

    def utc(self, moment: datetime) -> datetime:
        """For comparing: Python compares times of one zone by the clock, even as it goes back."""
        return self.local(moment).astimezone(UTC)

    def show(self, moment: datetime) -> str:
        return f"{self.local(moment):%Y-%m-%d %H:%M} {self.timezone or 'UTC'}"

    def _check_zone(self) -> None:
        try:
            _ = self.zone
        except (KeyError, ValueError, OSError):
            problem = f'`timezone = "{self.timezone}"` is no zone name such as "Asia/Shanghai"'
            raise ValueError(problem) from None

    def _read_moment(self, key: str, value: object) -> datetime:
        if not self.timezone:
            raise ValueError(f'`{key}` needs a `timezone`, such as "Asia/Shanghai"')
        try:
            return self.utc(parse_moment(str(value), end_of_day=key != "opens"))
        except (ValueError, OverflowError):
            raise ValueError(f"`{key}` must be a time such as 2030-01-31 23:59:00") from None


def parse_moment(text: str, *, end_of_day: bool = True) -> datetime:
    """Read an ISO 8601 time. A deadline that names only a day lasts through that day."""
    try:
        return datetime.combine(date.fromisoformat(text), time.max if end_of_day else time.min)
    except ValueError:
        return datetime.fromisoformat(text)
