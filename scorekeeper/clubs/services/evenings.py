"""Sessions joining and leaving a club, and who is who in them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Missing, Refused, or_missing
from scorekeeper.common.idempotency import digest
from scorekeeper.common.names import fold
from scorekeeper.exchange.models import Imported
from scorekeeper.play.games import Game, all_games
from scorekeeper.play.models import Player, Session
from scorekeeper.play.roster import Roster
from scorekeeper.play.services import rematch_of, set_on_tab, store_session
from scorekeeper.play.services.rematches import same_rematch, start_rematch, with_game
from scorekeeper.play.services.seats import clean_players, free_short_names
from scorekeeper.play.session_data import SessionData, Settings
from scorekeeper.play.settlement import settlement_of

from .. import limits
from ..matching import Directory, players_of
from ..models import NEVER_SUMMARISED, Club, ClubEvening, Kind, Member, Seat, Status, link_digest
from ..results.hiding import hide, unhide
from ..results.people import follow_corrected_names
from ..results.refresh import locked_club
from ..results.summaries import catch_up, drop_idle_guests
from .chains import leave_chain
from .households import households_at_table
from .members import add_spellings
from .nights import join_nights, starts_after_midnight

# For each player's key: a member's id, or the status with which that player joins the club.
Matches = Mapping[str, int | Status]


def is_kept(evening: ClubEvening) -> bool:
    """Whether the club may write to its session, whose keeper's link has not been replaced."""
    return evening.session is not None and evening.link_digest == link_digest(evening.session)


def in_clubs(*sessions: Session) -> QuerySet[ClubEvening]:
    """The evenings of these sessions. A chain, or a club in the trash, counts as none."""
    evenings = ClubEvening.objects.filter(session__in=sessions, club__deleted_at=None)
    return evenings.exclude(club__kind=Kind.CHAIN)


def table_of(club: Club, evening_id: int) -> ClubEvening:
    """A session or a result."""
    evening = club.evenings.select_related("session").filter(pk=evening_id).first()
    if evening is None or not (evening.session or evening.is_result):
        raise Missing
    return evening


def start_evening(
    club: Club,
    member_ids: Sequence[int],
    guests: Sequence[str] = (),
    *,
    variant: str | None = None,
    key: str = "",
) -> Session:
    """Open a table with these members in seat order, then the guests, on the club's defaults."""
    guests = clean_players(guests, "guests")
    with locked_club(club) as club:
        members = Directory(club).members(member_ids)
        players = (*map(str, members), *guests)
        data = usual_session_data(club, variant, players, club.name)
        shorts = free_short_names(players, {fold(m.name): _last_short_name(m) for m in members})
        return _open(club, replace(data, short_names=shorts), members, key)


def _last_short_name(member: Member) -> str:
    seats = member.seats.filter(evening__session__isnull=False).order_by("-evening__started_at")
    if (seat := seats.values_list("evening__session", "player").first()) is None:
        return ""
    players = Player.objects.filter(session=seat[0])
    return next((player.short_name for player in players if player.key == seat[1]), "")


def usual_session_data(
    club: Club, variant: str | None, players: Sequence[str], title: str
) -> SessionData:
    """A new session with the club's stake, and with its house rules if this is its usual game."""
    game = all_games()[variant or club.variant]
    return SessionData(
        game.variant.key,
        players=tuple(players),
        rules=_usual_rules(club, game),
        settings=Settings(game.title(title) if game.named else title, club.terms, kitty=club.kitty),
        time_zone=club.time_zone,
    )


def _usual_rules(club: Club, game: Game) -> dict[str, object]:
    return game.rules | (club.rules if game.key == club.variant else {})


def play_again(
    club: Club,
    evening_id: int,
    key: str = "",
    *,
    with_watchers: bool = True,
    by_table: bool = False,
    game: Game | None = None,
    as_played: SessionData | None = None,
) -> Session:
    """Open a table with the people, rules and stake with which that evening finished.

    `by_table` says that the session's own keeper asks, and not the club's. They may play
    another `game`. `as_played` is a rematch that a phone began without a signal.
    """
    with locked_club(club) as club:
        earlier = table_of(club, evening_id)
        session = or_missing(earlier.session)

        def create(session: Session) -> Session:
            by_player = {
                seat.player: seat.member for seat in earlier.seats.select_related("member")
            }
            if as_played:
                people = map(Roster(session).find, as_played.players)
                known = [by_player[p.key] for p in people if p and p.key in by_player]
                # If anybody is unknown, the club's next refresh matches them all by name.
                return _open(
                    club, as_played, known if len(known) == len(as_played.players) else (), key
                )
            members = [by_player[player] for player in session.seats]
            names = Roster(session).each(session.seats) if club.is_informal else members
            data = rematch_of(session, map(str, names), club.time_zone)
            if game:
                data = with_game(data, session, game, _usual_rules(club, game))
            return _open(club, data, members, key)

        # A club that may only watch the session must not change it, or get its rematch's link.
        if not (is_kept(earlier) or by_table):
            return create(session)
        # A phone ends an evening before its rematch. If this one goes on, its players must stay.
        if as_played and (session.rematch or not session.ended_at):
            return same_rematch(session, as_played) or create(session)
        fresh = start_rematch(session, create, with_watchers=with_watchers)
        if not (by_table and ClubEvening.objects.filter(session=fresh).exists()):
            add_evening(club, fresh)  # it may have been started before its evening joined
        if not is_kept(earlier):
            club.evenings.filter(session=fresh).update(link_digest="")
        return fresh


def _open(club: Club, data: SessionData, members: Sequence[Member], key: str) -> Session:
    seated = Directory(club).suggest({name: name for name in data.players})
    data = replace(data, households=households_at_table(seated, data.households))
    session = store_session(data, digest(club.keeper_link, key) if key else "")
    if not ClubEvening.with_deleted.filter(session=session).exists():
        limits.check_room(club.evenings.count() + 1, limits.EVENINGS)
        before = club.members.count()
        attach(club, session, dict(zip(session.seats, members, strict=False)))
        catch_up(club)
        if (after := club.members.count()) > before:
            limits.check_people(after, "guests")
    return session


def attach(
    club: Club,
    session: Session,
    members: Mapping[str, Member],
    *,
    night: date | None = None,
    imported_as: date | None = None,
) -> ClubEvening:
    """Put a session in a locked club. The next refresh matches whoever is not in `members`."""
    evening = club.evenings.create(
        session=session,
        link_digest=link_digest(session),
        played_on=night or session.played_on,
        sheet_date=session.played_on,
        may_join=night is None and starts_after_midnight(club, session),
        imported_as=imported_as,
        started_at=session.started_at,
        variant=session.variant,
        paid_elsewhere=session.on_tab,
    )
    Seat.objects.bulk_create(
        Seat(evening=evening, member=members[player.key], player=player.key, matched_as=player.name)
        for player in session.players.all()
        if player.key in members
    )
    join_nights(club, evening.played_on)
    if evening.may_join:
        evening.refresh_from_db(fields=["played_on", "may_join"])
    return evening


def was_imported(session: Session) -> bool:
    """Whether it came from a file. If so, its debts were probably paid but not recorded here."""
    return Imported.objects.filter(session=session).exists()


def add_evening(
    club: Club,
    session: Session,
    matches: Matches | None = None,
    *,
    settled: bool = False,
    along: Collection[Session] = (),
) -> ClubEvening:
    """Adds a session that was played outside the club. Adding it again changes nothing.

    The debts of a `settled` one are asked for neither on the tab nor on its own page. For `along`,
    see `leave_chain`.
    """
    with locked_club(club) as club:
        known = ClubEvening.with_deleted.filter(session=session)
        chained = known.filter(club__kind=Kind.CHAIN).exclude(club=club).first()
        if chained:
            names = players_of(session, settlement_of(session))
            leave_chain(chained, club, resolve_matches(club, names, matches or {}), along)
        # The session's lock keeps two clubs from taking it at once.
        current = or_missing(Session.objects.select_for_update().filter(pk=session.pk).first())
        known.exclude(club__deleted_at=None).update(session=None)
        if (evening := known.first()) is None:
            limits.check_room(club.evenings.count() + 1, limits.EVENINGS)
            names = players_of(current, settlement_of(current))
            evening = attach(club, current, resolve_matches(club, names, matches or {}))
        elif evening.club_id != club.pk:
            raise Refused("in_a_club", _("This evening is already on another account."))
        elif not chained:
            return evening
        if settled and set_on_tab(current, True).change:
            known.update(paid_elsewhere=True)
        remember_names(club, evening)
        catch_up(club)
        return known.get()


def put_on_tab(club: Club, session: Session) -> None:
    """Puts on the tab the debts of a session that was taken as settled."""
    with locked_club(club) as club:
        if club.evenings.filter(session=session, paid_elsewhere=True).update(paid_elsewhere=False):
            set_on_tab(session, False)
            catch_up(club)


def match_players(club: Club, evening_id: int, matches: Matches) -> None:
    """Corrects which member each player of a session or a tournament is."""
    with locked_club(club) as club:
        evening = table_of(club, evening_id)
        if evening.is_result and not evening.is_tournament:
            raise Missing
        seats = list(evening.seats.order_by("pk"))
        before = {seat.player: seat.member_id for seat in seats}
        names = {seat.player: seat.matched_as for seat in seats}
        members = resolve_matches(club, names, {**before, **matches})
        # Updating one seat at a time would break a unique constraint when two people swap.
        evening.seats.all().delete()
        for seat in seats:
            seat.member = members[seat.player]
        Seat.objects.bulk_create(seats)
        were = [Seat(player=player, member_id=pk) for player, pk in before.items()]
        follow_corrected_names(club, were, seats)
        drop_idle_guests(club, set(before.values()) - {member.pk for member in members.values()})
        remember_names(club, evening, before)
        evening.version = evening.version + 1 if evening.is_tournament else NEVER_SUMMARISED
        evening.save(update_fields=["version"])
        catch_up(club)
        club.note_change()


def remember_names(
    club: Club, evening: ClubEvening, before: Mapping[str, int] | None = None
) -> None:
    """Stores newly matched names as spellings, so that later sessions match them automatically."""
    directory = Directory(club)
    for seat in evening.seats.all():
        is_new = (before or {}).get(seat.player) != seat.member_id
        if is_new and not directory.named(seat.matched_as):
            add_spellings(directory.by_id[seat.member_id], [seat.matched_as])


def resolve_matches(club: Club, names: Mapping[str, str], matches: Matches) -> dict[str, Member]:
    """The member for each key that is both in `names` and in `matches`."""
    directory = Directory(club)
    members: dict[str, Member] = {}
    for key, name in names.items():
        if (match := matches.get(key)) is None:
            continue
        if isinstance(match, Status):
            member = directory.add(name, match, key)
        else:
            (member,) = directory.members([match], key)
        if member in members.values():
            message = _("%(player)s cannot take two seats at one table.")
            raise Refused("seated_twice", message % {"player": member}, key)
        members[key] = member
    return members


def renew_link(club: Club, session: Session) -> None:
    """Let the club's keepers write to a session again, after its keeper's link was replaced."""
    with locked_club(club) as club:
        club.evenings.filter(session=session).update(link_digest=link_digest(session))


def remove_evening(club: Club, evening_id: int) -> None:
    with locked_club(club) as club:
        detach(club, table_of(club, evening_id))
        catch_up(club)


def restore_result(club: Club, evening_id: int) -> None:
    with locked_club(club) as club:
        deleted = ClubEvening.with_deleted.filter(club=club, is_result=True).exclude(
            deleted_at=None
        )
        if evening := deleted.filter(pk=evening_id).first():
            limits.check_room(club.evenings.count() + 1, limits.EVENINGS)
            Seat.objects.bulk_create(unhide(evening, Directory(club)))
            club.note_change()


def detach(club: Club, evening: ClubEvening) -> None:
    """Takes an evening out of a locked club. A session is kept, and a result can be restored."""
    if evening.is_result and not evening.tournament_id:
        seats = list(evening.seats.order_by("pk"))
        hide(evening, seats)
        drop_idle_guests(club, {seat.member_id for seat in seats})
        club.note_change()
        return
    if evening.session and evening.session.on_tab and not evening.paid_elsewhere:
        message = _("Payments on the tab cover this evening, so it has to stay there.")
        raise Refused("on_tab", message)
    # The next refresh removes its figures.
    club.evenings.filter(pk=evening.pk).update(session=None, is_result=False)
