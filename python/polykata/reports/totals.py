"""How a student's total came about, in words: its tasks, lateness and the teacher's decisions."""

from collections import Counter
from collections.abc import Iterator, Sequence

from polykata.reports.feedback import headline, points
from polykata.reports.subject import Subject
from polykata.results.marks import Marked, StudentMark
from polykata.text import plural


def faults(subject: Subject, results: Sequence[Marked]) -> str:
    """The main thing wrong with each answer. What the teacher has waived is not wrong."""
    answers, said = Counter(result.kata for result in results), []
    for result in results:
        standing = [finding for finding in result.findings if not finding.waived]
        if fault := headline(result.model_copy(update={"findings": standing})):
            is_one_of_several = subject.is_assignment and answers[result.kata] > 1
            language = f" in {result.language}" if is_one_of_several else ""
            said.append(subject.label(result.kata) + fault + language)
    return "; ".join(said)


def subtotals(subject: Subject, mark: StudentMark, results: Sequence[Marked]) -> str:
    """The mark for each task of an assignment, or for a single kata that in each language."""
    if subject.is_assignment:
        return ", ".join(f"{task.kata} {points(task.score)}" for task in mark.tasks)
    return ", ".join(f"{each.language} {points(each.score)}" for each in results if each.language)


def lateness(mark: StudentMark) -> str:
    """A day that has only begun counts for a penalty, so days are told only if they matter."""
    decision = mark.decision
    if mark.late_days and (mark.penalty or (decision and decision.late_days)):
        said = f"{plural(mark.late_days, 'day')} late"
    else:
        said = "handed in late" if mark.late else ""
    if decision and decision.extension_days:
        extension = plural(decision.extension_days, "day")
        said = f"{said or 'on time'}, with the teacher's extension of {extension}"
    elif decision and decision.late_days is not None:
        said = f"{said or 'on time'}, as set by the teacher"
    return said


def decided(subject: Subject, mark: StudentMark, results: Sequence[Marked]) -> Iterator[str]:
    """What the teacher has decided about the marks and the files."""
    if not (decision := mark.decision):
        return
    if decision.mark is not None:
        yield _set_by_teacher(decision.mark, mark.subtotal)
    for task in mark.tasks:
        if (given := decision.on(task.kata).mark) is not None:
            yield subject.label(task.kata) + _set_by_teacher(given, task.graded_score)
    for result in results:
        label = subject.label(result.kata)
        if result.chosen:
            yield f"{label}the teacher chose {result.file}"
        if any(finding.waived for finding in result.findings):
            yield f"{label}the teacher waived {', '.join(decision.waived(result.kata))}"


def _set_by_teacher(given: float, graded: float | None) -> str:
    instead = "" if graded is None else f" in place of {points(graded)}"
    return f"the teacher set the mark to {points(given)}{instead}"


def comments(subject: Subject, mark: StudentMark) -> list[str]:
    """The teacher's comment on the whole, and then those on tasks."""
    if not (decision := mark.decision):
        return []
    labelled = [("", decision), *((subject.label(k), decision.on(k)) for k in subject.katas)]
    return [label + part.comment.strip() for label, part in labelled if part.comment]


def remarks(subject: Subject, mark: StudentMark, results: Sequence[Marked]) -> list[str]:
    """All that a student must know to follow their total, but for the comments."""
    late = lateness(mark)
    if mark.penalty:
        late += f": {points(mark.subtotal)} before the penalty and {points(mark.score)} after"
    return list(filter(None, [late, *decided(subject, mark, results), *mark.notes]))
