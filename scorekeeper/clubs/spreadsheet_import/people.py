"""Matches a spreadsheet's names to members. Each match is stored, so it is asked only once."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ..matching import Directory
from ..models import Club, Member, Status
from ..results.refresh import locked_club
from ..services.members import add_spellings

# For each name: a member, or the status with which a new person joins the club.
Matches = Mapping[str, Member | Status]


@dataclass(frozen=True)
class Names:
    """A spreadsheet's names, grouped by how they match the club's members."""

    directory: Directory
    exact: dict[str, Member]
    remembered: dict[str, Member]
    suggested: dict[str, Member]  # they differ by an accent
    unknown: list[str]
    newcomers: Status

    @classmethod
    def of(cls, club: Club, names: Sequence[str]) -> "Names":
        # The first import usually lists the regulars. Later, a new name is more likely a guest.
        is_first = not club.evenings.exclude(imported_as=None).exists()
        found = cls(Directory(club), {}, {}, {}, [], Status.MEMBER if is_first else Status.GUEST)
        for name in names:
            if member := found.directory.named(name):
                found.exact[name] = member
            elif known := found.directory.suggest({name: name}):
                found.remembered.update(known)
            elif alike := found.directory.guess({name: name}):
                found.suggested.update(alike)
            else:
                found.unknown.append(name)
        return found

    @property
    def likeliest(self) -> dict[str, Member | Status]:
        unknown = dict.fromkeys(self.unknown, self.newcomers)
        return {**self.exact, **self.remembered, **self.suggested, **unknown}


def enrol(club: Club, matches: Matches, needed: Collection[str]) -> dict[str, Member]:
    """Remember the matches, and add those of the new people who are `needed`. Safe to repeat."""
    with locked_club(club) as club:
        directory = Directory(club)
        before = len(directory.by_id)
        members = {}
        for name, match in matches.items():
            if isinstance(match, Member):
                (members[name],) = directory.members([match.pk])
                if directory.suggest({name: name}).get(name) != match:
                    members[name].refresh_from_db()
                    add_spellings(members[name], [name])
            elif name in needed:
                members[name] = directory.named(name) or directory.add(name, match)
        if len(directory.by_id) > before:
            club.note_change()
        return members
