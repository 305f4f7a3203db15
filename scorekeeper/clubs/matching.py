"""Matches the names of players to the members of a club."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import count

from django.utils.translation import gettext as _

from scorekeeper import settling
from scorekeeper.common.errors import Refused
from scorekeeper.common.names import NAME_LENGTH, fold, sort_key, without_accents
from scorekeeper.play.models import Session

from . import limits
from .models import Club, Member, Status


def players_of(session: Session, settlement: settling.Settlement | None) -> dict[str, str]:
    """Names by key, without anybody who left before a hand and with nothing to settle."""
    return {
        player.key: player.name
        for player in session.players.all()
        if player.key in session.totals
        or player.key in session.seats
        or (settlement and settlement.accounts[player.key].remaining_cents)
    }


class Directory:
    """A club's members by name, whatever its letter case, and by former spelling."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.by_id = {member.pk: member for member in club.members.all()}
        self._current = {fold(member.name): member for member in self.by_id.values()}
        self._former = {
            fold(name): member for member in self.by_id.values() for name in member.spellings
        }

    def named(self, name: str) -> Member | None:
        """The member who has that name now."""
        return self._current.get(fold(name))

    def members(self, ids: Iterable[int], field: str = "") -> list[Member]:
        """The members with these ids. Refuses an unknown id, which an out-of-date form can send."""
        try:
            return [self.by_id[pk] for pk in ids]
        except KeyError:
            message = _("The list of players has changed. Choose the players again.")
            raise Refused("left_club", message, field) from None

    def match_within_limit(
        self, names: Mapping[str, str], taken: Collection[int], field: str = ""
    ) -> dict[str, Member]:
        """As `match`, but refuses new guests once the club is full."""
        before, found = len(self.by_id), self.match(names, taken)
        if len(self.by_id) > before:
            limits.check_people(len(self.by_id), field)
        return found

    def suggest(self, names: Mapping[str, str], taken: Iterable[int] = ()) -> dict[str, Member]:
        """A different member for each key whose name is known. Current names win over former."""
        found: dict[str, Member] = {}
        used = set(taken)
        for index in (self._current, self._former):
            for key, name in names.items():
                member = index.get(fold(name))
                if key not in found and member is not None and member.pk not in used:
                    found[key] = member
                    used.add(member.pk)
        return found

    def guess(self, names: Mapping[str, str]) -> dict[str, Member]:
        """As `suggest`, but accents may differ. A person should confirm the result."""
        found = self.suggest(names)
        used = {member.pk for member in found.values()}
        for key, name in names.items():
            alike = self.alike(name, used)
            if key not in found and len(alike) == 1:
                found[key] = alike.pop()
                used.add(found[key].pk)
        return found

    def alike(self, name: str, taken: Collection[int] = ()) -> list[Member]:
        """Those with this name or former name, whatever its accents and apostrophes."""
        found = dict.fromkeys(self._unaccented.get(without_accents(name), ()))
        return [member for member in found if member.pk not in taken]

    @cached_property
    def _unaccented(self) -> dict[str, list[Member]]:
        index: dict[str, list[Member]] = {}
        for name, member in (*self._current.items(), *self._former.items()):
            index.setdefault(without_accents(name), []).append(member)
        return index

    def match(self, names: Mapping[str, str], taken: Collection[int] = ()) -> dict[str, Member]:
        """As `suggest`, and everybody else joins: a club as a guest."""
        found = self.suggest(names, taken)
        unknown = {key: name for key, name in names.items() if key not in found}
        added = self.add_all(unknown.values(), self.club.newcomer_status)
        found.update(zip(unknown, added, strict=True))
        return {key: found[key] for key in names}

    def rename(self, member: Member, name: str) -> None:
        """Does nothing if the name is another's."""
        if self.named(name) in (None, member):
            del self._current[fold(member.name)]
            member.name, self._current[fold(name)] = name, member
            member.save(update_fields=["name"])

    def add(self, name: str, status: Status, field: str = "") -> Member:
        """Refuses if the club is full."""
        limits.check_people(len(self.by_id) + 1, field)
        return self.add_all([name], status)[0]

    def add_all(self, names: Iterable[str], status: Status) -> list[Member]:
        members = Member.objects.bulk_create(self._new(name, status) for name in names)
        self.by_id |= {member.pk: member for member in members}
        return members

    def _new(self, name: str, status: Status) -> Member:
        """An unsaved member. If the name is taken, it gets a number, as in "Anna (2)"."""
        stem = name[: NAME_LENGTH - len(f" ({limits.EVENINGS})")].rstrip()
        numbered = (f"{stem} ({number})" for number in count(2))
        while self.named(name):
            name = next(numbered)
        member = self._current[fold(name)] = Member(club=self.club, name=name, status=status)
        return member


def in_name_order(members: Iterable[Member]) -> list[Member]:
    return sorted(members, key=lambda member: sort_key(member.name))
