"""The form for who sits where."""

from dataclasses import dataclass, field

from django.http import QueryDict

from scorekeeper.common.http import whole_number
from scorekeeper.common.idempotency import digest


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
        """The posted lists, with the pressed button's action applied."""
        seating = cls(_people(data, "seat"), _people(data, "away"))
        seating._apply(data)
        return seating

    @property
    def fingerprint(self) -> str:
        return digest(self.seated, self.away)

    def _apply(self, data: QueryDict) -> None:
        """Applies the button, and seats a typed newcomer. Indexes refer to the page as shown."""
        verb, index = _command(data.get("action", ""))
        how, place = _command(data.get("place", ""))
        pressed, neighbour = self._at(index), self._at(place)
        leaving = [pressed] if verb == "leave" else []
        if verb == "back" and index is not None and index < len(self.away):
            self.seated.append(self.away.pop(index))
        elif verb == "up" and pressed and index:
            self.seated.insert(index - 1, self.seated.pop(index))
        elif verb == "deal" and pressed:
            self.dealer = pressed[1]
        if name := data.get("arrival", "").strip():
            seat = self.seated.index(neighbour) + 1 if neighbour else len(self.seated)
            self.seated.insert(seat, ("", name))
            if how == "instead":
                leaving.append(neighbour)
        for person in leaving:
            if person and person in self.seated:
                self.seated.remove(person)
                if person[0]:
                    self.away.append(person)

    def _at(self, index: int | None) -> tuple[str, str] | None:
        return self.seated[index] if index is not None and index < len(self.seated) else None


def _command(text: str) -> tuple[str, int | None]:
    verb, _colon, argument = text.partition(":")
    return verb, whole_number(argument)


def _people(data: QueryDict, prefix: str) -> list[tuple[str, str]]:
    return list(zip(data.getlist(f"{prefix}_key"), data.getlist(f"{prefix}_name"), strict=False))
