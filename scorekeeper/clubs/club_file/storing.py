"""Creating a club from a checked file."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.jobs import Job, create_in_steps
from scorekeeper.common.names import fold
from scorekeeper.common.numbers import exact
from scorekeeper.exchange.importing import AlreadyImported
from scorekeeper.play.models import Session
from scorekeeper.play.services import NewSession, set_on_tab
from scorekeeper.play.session_data import Settings

from ..access import club_url
from ..matching import Directory
from ..models import Bonus, Club, Joker, Member, PaymentDetailsChange, Season, Share, TabPayment
from ..paying.services import history_line
from ..results.refresh import summarise_in_steps
from ..services.evenings import attach
from ..services.results import store_result
from .reading import ClubFile, read_club
from .schema import ClubFields, CostFields, EveningFields, NightFields


def earlier_import(file: ClubFile) -> list[Club]:
    """The clubs made from this file. Holding the file gives no right to their links."""
    return list(Club.objects.filter(file_digest=file.digest))


def store_club(file: ClubFile, key: str = "", *, again: bool = False) -> Club:
    """Stores the club with new links, all or nothing. The same secret `key` gives the same club."""

    def check() -> None:
        if not again and earlier_import(file):
            raise AlreadyImported(_("This file has been imported here before."))

    return create_in_steps(Club, key, partial(_store, file), check, file_digest=file.digest)


def _store(file: ClubFile, job: Job) -> Club:
    fields = file.fields
    club = Club(tab_version=len(fields.payments), **vars(file.defaults))
    with job.step():
        club.save()
        job.made(club)
        members = _store_roster(club, fields)
    directory = Directory(club)
    for data, described in zip(file.sessions, fields.evenings, strict=True):
        session = NewSession(data).store_in(job) if data else None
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
            for number, payment in enumerate(fields.payments, start=1)
        ),
    )
    for cost in fields.costs:
        with job.step():
            _store_cost(club, cost, members)
    summarise_in_steps(club, job.step)
    _store_nights(job, Directory(club), fields.nights)
    return club


def _store_roster(club: Club, fields: ClubFields) -> dict[str, Member]:
    """Stores the members, households and seasons. Returns the members by folded name."""
    stored = Member.objects.bulk_create(Member(club=club, **m.model_dump()) for m in fields.members)
    PaymentDetailsChange.objects.bulk_create(
        history_line(m, {}, m.payment_details) for m in stored if m.payment_details
    )
    members = {fold(member.name): member for member in stored}
    for head, *others in fields.households:
        ids = [members[name].pk for name in others]
        club.members.filter(pk__in=ids).update(settles_through=members[head])
    seasons = [season.as_season() for season in fields.seasons]
    for season in seasons:
        season.club = club
    Season.objects.bulk_create(seasons)
    return members


def _attach(
    club: Club, session: Session, fields: EveningFields, members: Mapping[str, Member]
) -> None:
    if fields.tab == "paid_elsewhere":
        session = set_on_tab(session, True).session
    players = {fold(player.name): player.key for player in session.players.all()}
    matched = {players[player]: members[name] for player, name in fields.members.items()}
    attach(club, session, matched, night=fields.night, imported_as=fields.imported_as)
    if fields.tab == "covered":
        set_on_tab(session, True)


def _store_result(
    directory: Directory, fields: EveningFields, members: Mapping[str, Member]
) -> None:
    assert fields.results and fields.night and fields.variant
    matched = {player: members[name] for player, name in fields.members.items()}
    others = {fold(name): name for name in fields.results if fold(name) not in matched}
    matched |= directory.match(others, [member.pk for member in matched.values()])
    totals = {matched[fold(name)]: total for name, total in fields.results.items()}
    places, title = None, ""
    if fields.tournament:
        places = {matched[fold(name)]: place for name, place in fields.tournament.places.items()}
        title = fields.tournament.title
    store_result(
        directory.club,
        fields.night,
        totals,
        fields.variant,
        imported_as=fields.imported_as,
        places=places,
        title=title,
        stake=Settings.from_fields(dict(fields.terms or ())),
    )


def _store_cost(club: Club, fields: CostFields, members: Mapping[str, Member]) -> None:
    cost = club.costs.create(
        payer=members[fields.payer],
        cents=sum(fields.shares.values()),
        **fields.model_dump(exclude={"payer", "shares"}),
    )
    Share.objects.bulk_create(
        Share(cost=cost, member=members[name], cents=cents) for name, cents in fields.shares.items()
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
        "members": len(file.fields.members),
        "evenings": len(file.sessions),
        "rows": file.rows,
    }
    if not again and (earlier := earlier_import(file)):
        # It is safe to print the link: whoever runs the command can read the database.
        message = _("This file is already imported, as %(path)s. Add --again for a second copy.")
        message %= {"path": club_url(earlier[0].keeper_link)}
        if not dry_run:
            raise Refused("already_imported", message)
        summary += f"\n{message}"
    if dry_run:
        return summary + "\n" + _("Nothing was stored.")
    path = club_url(store_club(file, again=again).keeper_link)
    return summary + "\n" + _("Keeper's link: %(path)s") % {"path": path}
