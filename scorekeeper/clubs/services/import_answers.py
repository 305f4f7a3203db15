"""What a club's keepers have said about how its spreadsheets are read."""

from collections.abc import Mapping

from .. import limits
from ..models import Club, ImportAnswers


def remembered_answers(club: Club) -> dict[str, str]:
    stored = ImportAnswers.objects.filter(club=club).first()
    return dict(stored.answers) if stored else {}


def remember_answers(club: Club, answers: Mapping[str, str]) -> None:
    """For a locked club. An empty answer forgets the earlier one."""
    older = [item for item in remembered_answers(club).items() if item[0] not in answers]
    newer = [(subject, answer) for subject, answer in answers.items() if answer]
    kept = [*older, *newer][-limits.IMPORT_ANSWERS :]
    ImportAnswers.objects.update_or_create(club=club, defaults={"answers": kept})
