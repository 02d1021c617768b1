"""What verifying an exercise, a quiz or the release found."""

import json

from msgspec import Struct
from msgspec.structs import asdict

from grader.language import Text, localize, say


class Verdict(Struct, frozen=True):
    id: str
    faults: tuple[Text, ...] = ()
    remarks: tuple[Text, ...] = ()
    right_answers: int = 0
    mistakes: int = 0
    mutants: int = 0
    explained: tuple[str, ...] = ()  # labels of the mutants that survive for a stated reason
    survivors: tuple[str, ...] = ()  # and of those that survive for none

    def summary(self, language: str) -> dict[str, object]:
        return asdict(self) | {
            "faults": [localize(fault, language) for fault in self.faults],
            "remarks": [localize(remark, language) for remark in self.remarks],
        }

    def describe(self, language: str) -> str:
        lines = [f"{'FAIL' if self.faults else 'ok':4}  {self.id}"]
        if self.right_answers:
            lines[0] = f"{lines[0]:18}  {localize(self._counts(), language)}"
        lines += [f"  - {localize(line, language)}" for line in (*self.faults, *self.remarks)]
        if self.survivors:
            advice = say(
                "Add tests that catch these mutants. If one is no mistake, say why in "
                "solutions/{id}/survivors.toml:",
                id=self.id,
            )
            lines.append(f"    {localize(advice, language)}")
            lines += [f'      {json.dumps(one, ensure_ascii=False)} = ""' for one in self.survivors]
        return "\n".join(lines)

    def _counts(self) -> Text:
        return say(
            "right answers: {right}, mistakes: {mistakes}, mutants caught: {caught} of {mutants}, "
            "explained: {explained}",
            right=self.right_answers,
            mistakes=self.mistakes,
            caught=self.mutants - len(self.explained) - len(self.survivors),
            mutants=self.mutants,
            explained=len(self.explained),
        )
