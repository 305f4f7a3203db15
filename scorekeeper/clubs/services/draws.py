"""Drawing a night's tables among those who came, and taking a draw back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import count

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper import drawing
from scorekeeper.common.errors import FixedRefusal, Refused
from scorekeeper.common.idempotency import Guard, keep_receipt, write_once
from scorekeeper.common.models import ResultReceipt
from scorekeeper.common.names import clean_names
from scorekeeper.play.limits import TITLE_LENGTH
from scorekeeper.play.models import Session
from scorekeeper.play.services import store_session
from scorekeeper.play.services.withdrawing import successor_among, withdraw
from scorekeeper.play.wording.draws import no_tables
from scorekeeper.play.wording.faults import rule_errors_in_words
from scorekeeper.scoring import VARIANTS, Variant, get_variant
from scorekeeper.tournaments.models import table_size

from .. import limits
from ..matching import Directory
from ..models import Club, ClubEvening, Draw, Member, Seat
from ..results.refresh import locked_club
from ..results.summaries import catch_up
from .evenings import attach, detach, is_kept, usual_session_data
from .households import households_at_table
from .nights import night_at

NIGHTS_REMEMBERED = 6
LARGEST_TABLE = max(max(game.people) for game in VARIANTS.values())


class AlreadyDrawn(Refused):
    """Some of these people wait at the tables of another draw, which could be replaced."""

    status = 409

    def __init__(self, draw_id: int) -> None:
        message = _("Some of these people already have a drawn table, with no hand yet.")
        super().__init__("already_drawn", message)
        self.draw_id = draw_id


class UnderWay(FixedRefusal):
    status, code = 409, "under_way"
    text = gettext_lazy("A table of that draw has begun, so the draw stays.")


def not_a_calling_game() -> Refused:
    message = _("Tables are drawn only for calling games, in which people play for themselves.")
    return Refused("not_a_calling_game", message, "variant")


def drawn_tables(club: Club) -> QuerySet[ClubEvening]:
    tables = club.evenings.filter(draw__isnull=False, session__isnull=False)
    return tables.select_related("session").order_by("-draw_id", "table_number")


def people_at(tables: Iterable[ClubEvening]) -> list[Member]:
    return list(Member.objects.filter(seats__evening__in=list(tables)).distinct())


def draw_tables(
    club: Club,
    member_ids: Collection[int],
    guests: Sequence[str] = (),
    *,
    variant: str | None = None,
    key: str = "",
    instead_of: int | None = None,
) -> date:
    """Open all the tables or none, and return their night. The same `key` again draws nothing.

    They replace the draw whose id is `instead_of`. Raises `UnderWay` and `AlreadyDrawn`.
    """

    def draw(club: Club) -> ResultReceipt:
        with rule_errors_in_words():
            game = get_variant(variant or club.variant)
        old = _waiting_tables(club, instead_of) if instead_of else []
        night = old[0].played_on if old else night_at(club, timezone.now())
        drawn = _draw(club, _who_came(club, member_ids, guests), game, night, old)
        return keep_receipt(club, Guard(key), drawn.pk)

    club, receipt = write_once(locked_club(club), Guard(key), draw)
    table = club.evenings.filter(draw=receipt.result).first()
    return table.played_on if table else night_at(club, timezone.now())


def draw_again(club: Club, draw_id: int) -> None:
    """Draws again for the same people and game. Does nothing if the draw is already gone."""
    with locked_club(club) as club:
        if old := _waiting_tables(club, draw_id):
            _draw(club, people_at(old), old[0].game, old[0].played_on, old)


def undo_draw(club: Club, draw_id: int) -> None:
    with locked_club(club) as club:
        _remove_tables(club, _waiting_tables(club, draw_id), {})
        catch_up(club)


def _who_came(club: Club, member_ids: Collection[int], guests: Sequence[str]) -> list[Member]:
    directory, ids = Directory(club), set(member_ids)
    if len(ids) + len(guests) > limits.DRAWN:
        message = _("A draw seats at most %(most)d people.") % {"most": limits.DRAWN}
        raise Refused("too_many", message)
    members = directory.members(sorted(ids))
    names = clean_names([*map(str, members), *guests], "guests")[len(members) :]
    return [*members, *directory.match_within_limit({n: n for n in names}, ids, "guests").values()]


def _waiting_tables(club: Club, draw_id: int) -> list[ClubEvening]:
    """A draw's tables, or `UnderWay`. Locks their sessions, so that no hand arrives meanwhile."""
    tables = list(drawn_tables(club).filter(draw=draw_id))
    for table in tables:
        table.session = Session.objects.select_for_update().filter(pk=table.session_id or 0).first()
        if table.session and table.session.has_begun:
            raise UnderWay
    return tables


def _remove_tables(club: Club, tables: Iterable[ClubEvening], new: Mapping[int, Session]) -> None:
    """Their sheets are withdrawn. One that its table plays on after all returns to the club."""
    for table in tables:
        session = table.session
        if session is None or not is_kept(table):
            detach(club, table)
        else:
            club.evenings.filter(pk=table.pk).update(draw=None)
            withdraw(session, successor_among(new, session, table.table_number))


def _recent_nights(club: Club, night: date) -> list[drawing.Tables]:
    """Who shared a table on recent nights. A result with too many people for one is ignored."""
    played = club.evenings.filter(played_on__lte=night, seats__place__gt=0)
    dates = played.order_by("-played_on").values_list("played_on", flat=True).distinct()
    seats = Seat.objects.filter(
        evening__club=club, evening__played_on__in=list(dates[:NIGHTS_REMEMBERED]), place__gt=0
    )
    nights: defaultdict[date, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for day, table, who in seats.values_list("evening__played_on", "evening", "member"):
        nights[day][table].append(who)
    return [
        [table for table in tables.values() if len(table) <= LARGEST_TABLE]
        for tables in nights.values()
    ]


def _check_nobody_waits(others: Sequence[ClubEvening], people: Collection[Member]) -> None:
    """Refuses people who wait at another draw's table, as when two keepers draw at once."""
    begun = {table.draw_id for table in others if table.session and table.session.has_begun}
    waiting = [table for table in others if table.draw_id not in begun]
    seats = Seat.objects.filter(evening__in=waiting, member__in=people)
    if draw_id := seats.values_list("evening__draw", flat=True).first():
        raise AlreadyDrawn(draw_id)


def _numbers_in_use(others: Sequence[ClubEvening], people: Collection[Member]) -> set[int | None]:
    """The numbers of tables still in play. A table whose people are drawn again frees its own."""
    seats = Seat.objects.filter(evening__in=others, member__in=people)
    emptied = set(seats.values_list("evening", flat=True))
    return {
        table.table_number
        for table in others
        if table.pk not in emptied and table.session and not table.session.ended_at
    }


def _draw(
    club: Club, people: Sequence[Member], game: Variant, night: date, old: Sequence[ClubEvening]
) -> Draw:
    if not game.is_calling:
        raise not_a_calling_game()
    by_id = {member.pk: member for member in people}
    club.draws.filter(tables=None).delete()
    draw = club.draws.create()
    seed = f"{club.creation_key}:{draw.pk}"  # secret, but repeatable in a test
    try:
        tables = drawing.draw(sorted(by_id), table_size(game), seed, _recent_nights(club, night))
    except drawing.NoTables as error:
        raise no_tables(error, game, "") from None
    limits.check_room(club.evenings.count() + len(tables) - len(old), limits.EVENINGS)
    others = [table for table in drawn_tables(club).filter(played_on=night) if table not in old]
    _check_nobody_waits(others, people)
    taken = _numbers_in_use(others, people)

    stays_on = night if old else None
    opened = {
        number: _open_table(draw, number, [by_id[who] for who in table], game, stays_on)
        for number, table in zip((n for n in count(1) if n not in taken), tables, strict=False)
    }
    _remove_tables(club, old, opened)
    catch_up(club)
    return draw


def _open_table(
    draw: Draw, number: int, members: Sequence[Member], game: Variant, night: date | None
) -> Session:
    club, seated = draw.club, {member.name: member for member in members}
    name = _("Table %(number)d") % {"number": number}
    data = usual_session_data(club, game.key, list(seated), f"{name} · {club}"[:TITLE_LENGTH])
    session = store_session(replace(data, households=households_at_table(seated)))
    table = attach(club, session, dict(zip(session.seats, members, strict=True)), night=night)
    table.draw, table.table_number = draw, number
    table.save(update_fields=["draw", "table_number"])
    return session
