"""Creating a club from a checked file."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.jobs import Job, create_in_steps
from scorekeeper.common.names import fold
from scorekeeper.common.numbers import exact
from scorekeeper.play.models import Session
from scorekeeper.play.services import NewSession, set_on_tab

from .. import limits
from ..access import club_url
from ..matching import Directory
from ..models import Bonus, Club, Joker, Member, Season, TabPayment
from ..results.refresh import summarise_in_steps
from ..services.clubs import clean_defaults
from ..services.evenings import attach
from ..services.results import store_result
from .reading import ClubFile, read_club
from .schema import ClubFields, EveningFields, NightFields


def earlier_import(file: ClubFile) -> list[Club]:
    """The clubs made from this file. Holding the file gives no right to their links."""
    return list(Club.objects.filter(file_digest=file.digest))


def store_club(file: ClubFile, key: str = "") -> Club:
    """All or nothing, with new links. The same secret `key` again gives the same club."""
    return create_in_steps(Club, key, partial(_store, file), file_digest=file.digest)


def _store(file: ClubFile, job: Job) -> Club:
    part = file.part
    club = Club(tab_version=len(part.payments), **vars(clean_defaults(file.defaults)))
    with job.step():
        club.save()
        job.made(club)
        members = _store_roster(club, part)
    directory = Directory(club)
    for evening, described in zip(file.evenings, part.evenings, strict=True):
        session = NewSession(evening).store_in(job) if evening else None
        with job.step():
            if session:
                _attach(club, session, described, members)
            else:
                _store_result(directory, described, members)
    job.insert(
        TabPayment,
        (
            TabPayment(
                club=club,
                number=number,
                payer=members.get(payment.payer or ""),
                payee=members.get(payment.payee or ""),
                **payment.model_dump(exclude={"payer", "payee"}),
            )
            for number, payment in enumerate(part.payments, start=1)
        ),
    )
    summarise_in_steps(club, job.step)
    _store_nights(job, Directory(club), part.nights)
    if (count := club.members.count()) > len(members):
        limits.check_room(count, limits.MEMBERS)
    return club


def _store_roster(club: Club, part: ClubFields) -> dict[str, Member]:
    """With the seasons. Returns the members by their folded names."""
    stored = Member.objects.bulk_create(Member(club=club, **dict(m)) for m in part.members)
    members = {fold(member.name): member for member in stored}
    for head, *others in part.households:
        ids = [members[name].pk for name in others]
        club.members.filter(pk__in=ids).update(settles_through=members[head])
    seasons = [season.as_season() for season in part.seasons]
    for season in seasons:
        season.club = club
    Season.objects.bulk_create(seasons)
    return members


def _attach(
    club: Club, session: Session, part: EveningFields, members: Mapping[str, Member]
) -> None:
    if part.tab == "paid_elsewhere":
        session = set_on_tab(session, True).session
    players = {fold(player.name): player.key for player in session.players.all()}
    matched = {players[player]: members[name] for player, name in part.members.items()}
    attach(club, session, matched, night=part.night, imported_as=part.imported_as)
    if part.tab == "covered":
        set_on_tab(session, True)


def _store_result(directory: Directory, part: EveningFields, members: Mapping[str, Member]) -> None:
    assert part.results and part.night and part.variant
    matched = {player: members[name] for player, name in part.members.items()}
    others = {fold(name): name for name in part.results if fold(name) not in matched}
    matched |= directory.match(others, [member.pk for member in matched.values()])
    totals = {matched[fold(name)]: total for name, total in part.results.items()}
    places, title = None, ""
    if part.tournament:
        places = {matched[fold(name)]: place for name, place in part.tournament.places.items()}
        title = part.tournament.title
    store_result(
        directory.club,
        part.night,
        totals,
        part.variant,
        imported_as=part.imported_as,
        places=places,
        title=title,
    )


def _store_nights(job: Job, directory: Directory, nights: Sequence[NightFields]) -> None:
    club = directory.club

    def member(name: str) -> Member:
        return directory.match({"": name.strip()})[""]

    jokers = {(night.date, member(name)) for night in nights for name in night.jokers}
    job.insert(Joker, (Joker(club=club, night=night, member=who) for night, who in jokers))
    job.insert(
        Bonus,
        (
            Bonus(
                club=club,
                night=night.date,
                member=member(bonus.name),
                points=exact(bonus.points),
                note=bonus.note,
            )
            for night in nights
            for bonus in night.bonuses
        ),
    )


def import_from_command(document: dict[str, Any], *, again: bool, dry_run: bool) -> str:
    """What `scorekeeper import` does with a club file. Returns the text to print."""
    file = read_club(document)
    summary = _("%(club)s. Members: %(members)d. Evenings: %(evenings)d. Rows: %(rows)d.") % {
        "club": file.defaults.name,
        "members": len(file.part.members),
        "evenings": len(file.evenings),
        "rows": file.rows,
    }
    if not again and (earlier := earlier_import(file)):
        # Whoever runs the command holds the database, and so every link in it.
        message = _("This file is already imported, as %(path)s. Add --again for a second copy.")
        message %= {"path": club_url(earlier[0].keeper_link)}
        if not dry_run:
            raise Refused("already_imported", message)
        summary += f"\n{message}"
    if dry_run:
        return summary + "\n" + _("Nothing was stored.")
    path = club_url(store_club(file).keeper_link)
    return summary + "\n" + _("Keeper's link: %(path)s") % {"path": path}
