"""What a teacher has decided about one student, as decisions.yaml spells it."""

from typing import Annotated

from pydantic import BeforeValidator, Field, model_validator

from polykata.results.points import Points
from polykata.yamlfile import Strict

Days = Annotated[int, Field(ge=0, le=3650)]
OneOrMore = Annotated[
    list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]


class TaskDecision(Strict):
    file: OneOrMore = Field(default=[])  # the answer; at most one in each language
    mark: Annotated[Points, Field(ge=0)] | None = None
    comment: Annotated[str, Field(max_length=20_000)] | None = None
    waive: OneOrMore = Field(default=[])  # rules and deductions that cost this student nothing

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: object) -> object:
        """An entry or a key that is left blank decides nothing."""
        if isinstance(data, dict):
            blank = [key for key in cls.model_fields if data.get(key) in (None, "")]
            return {key: value for key, value in data.items() if key not in blank}
        return {} if data is None else data


class Decision(TaskDecision):
    """Its `mark` is the total, and final."""

    late_days: Days | None = None
    extension_days: Days | None = None
    tasks: dict[str, TaskDecision] = Field(default={})

    def on(self, kata: str) -> TaskDecision:
        return self.tasks.get(kata) or TaskDecision()

    @property
    def decides_anything(self) -> bool:
        return self != Decision(tasks=dict.fromkeys(self.tasks, TaskDecision()))

    @property
    def sets_a_mark(self) -> bool:
        return any(part.mark is not None for part in (self, *self.tasks.values()))

    @property
    def chosen_files(self) -> list[str]:
        return [name for part in (self, *self.tasks.values()) for name in part.file]

    def waived(self, kata: str) -> list[str]:
        return [*self.waive, *self.on(kata).waive]

    def about_the_work(self, kata: str) -> dict[str, object]:
        """The part that may no longer be right once the student hands in other files for a task."""
        whole = self.model_dump(exclude={"extension_days", "tasks"}, exclude_defaults=True)
        own = self.on(kata).model_dump(exclude_defaults=True)
        return whole | {"task": own} if own else whole
