"""The form for who sits where."""

from dataclasses import dataclass, field

from django.http import QueryDict

from scorekeeper.common.http import whole_number


@dataclass
class Seating:
    """The page's two lists, of (key, name). A newcomer has no key until the table is saved.

    Every button saves at once. If the game cannot be played by the people then seated, the lists
    stay on the page unsaved, so that one person can leave before another takes the seat.
    """

    seated: list[tuple[str, str]]
    away: list[tuple[str, str]] = field(default_factory=list)
    dealer: str | None = None

    @classmethod
    def posted(cls, data: QueryDict) -> "Seating":
        """The lists as sent, after the pressed button."""
        seating = cls(_people(data, "seat"), _people(data, "away"))
        seating._apply(data)
        return seating

    def _apply(self, data: QueryDict) -> None:
        verb, _colon, argument = data.get("action", "").partition(":")
        index = whole_number(argument) or 0
        if verb == "back" and index < len(self.away):
            self.seated.append(self.away.pop(index))
        elif verb == "up" and 0 < index < len(self.seated):
            self.seated.insert(index - 1, self.seated.pop(index))
        elif verb == "leave" and index < len(self.seated):
            self._unseat(index)
        elif verb == "deal" and index < len(self.seated):
            self.dealer = self.seated[index][1]
        elif name := data.get("arrival", "").strip():
            self._arrive(name, data.get("place", ""))

    def _unseat(self, index: int) -> None:
        person = self.seated.pop(index)
        if person[0]:
            self.away.append(person)

    def _arrive(self, name: str, place: str) -> None:
        how, _colon, argument = place.partition(":")
        index = whole_number(argument)
        if index is None or index >= len(self.seated):
            self.seated.append(("", name))
            return
        self.seated.insert(index + 1, ("", name))
        if how == "instead":
            self._unseat(index)


def _people(data: QueryDict, prefix: str) -> list[tuple[str, str]]:
    return list(zip(data.getlist(f"{prefix}_key"), data.getlist(f"{prefix}_name"), strict=False))
