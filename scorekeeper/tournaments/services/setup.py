"""Creating a tournament, its settings, its links and its deletion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_number, check_place_points
from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import check_version, create_once
from scorekeeper.common.models import locked, new_link
from scorekeeper.common.names import clean_name, clean_text
from scorekeeper.common.numbers import as_json_number, exact
from scorekeeper.common.rooms import announce, room_of
from scorekeeper.common.terms import MoneyTerms, check_cents
from scorekeeper.common.times import check_time, check_zone
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from scorekeeper.play.services import hosting
from scorekeeper.play.wording.faults import rule_errors_in_words
from scorekeeper.ranking import Tie
from scorekeeper.scoring import Variant, get_variant, make_rules, rules_as_dict

from .. import limits
from ..models import Length, Stage, Tournament, table_size
from .changes import write
from .draws import drawn_round, drop_draw, follow_entrants
from .entrants import Named, add_entrants, clean_entrants, listed
from .sheets import sheets_of

MOST_FEE_CENTS = 1_000_000


@dataclass(frozen=True)
class Setup:
    """A tournament's settings. A `final` of None is a table's worth."""

    title: str = ""
    variant: str = "chiamata"
    rules: Mapping[str, object] = field(default_factory=dict)
    planned_rounds: int = 2
    final: int | None = None
    ending: str = Length.MINUTES.value
    length: int = 60
    place_points: Sequence[float] = (5, 4, 3, 2, 1)
    place_ties: Sequence[str] = ()
    fee_cents: int | None = None
    currency: str = "EUR"
    prizes: Sequence[int | str] = (50, 30, 20)
    time_zone: str = "UTC"
    starts_at: datetime | None = None
    place: str = ""
    format: str = ""  # for fixed sides; blank is a knockout
    groups: int | None = None
    qualify: int = 2
    third_place: bool = False
    tables: int | None = None


def setup_of(tournament: Tournament) -> Setup:
    return Setup(**{item.name: getattr(tournament, item.name) for item in fields(Setup)})


def _clean_final(final: int | None, game: Variant) -> int:
    if not game.is_calling:
        return 0
    if final is None:
        return table_size(game).in_hand
    if final and final not in game.people:
        message = _("The final is one table of %(fewest)d to %(most)d people, or 0 for none.")
        span = {"fewest": min(game.people), "most": max(game.people)}
        raise Refused("final_size", message % span, "final")
    return final


def _check_money(setup: Setup) -> None:
    MoneyTerms(currency=setup.currency).cleaned()
    if setup.fee_cents:
        check_cents(setup.fee_cents, "fee", MOST_FEE_CENTS)
    limits.check_room(len(setup.prizes), limits.PRIZES, "prizes")
    percents = [prize for prize in setup.prizes if not isinstance(prize, str)]
    for percent in percents:
        check_number(percent, 100, "prizes", least=1)
    if (total := sum(percents)) > 100:
        message = _("These shares add up to %(total)d per cent. The most is 100.")
        raise Refused("prizes_exceed_pot", message % {"total": total}, "prizes")


def _clean_prize(prize: int | str) -> int | str:
    return clean_name(prize, limits.TITLE_LENGTH, "prizes") if isinstance(prize, str) else prize


def _clean_format(setup: Setup, game: Variant) -> str:
    if game.is_calling and setup.format:
        message = _("Groups and knockouts are for games between fixed sides.")
        raise Refused("not_sides", message, "format")
    for name, least in (("groups", 1), ("qualify", 0), ("tables", 1)):
        if (number := getattr(setup, name)) is not None:
            check_number(number, limits.ENTRANTS // 2, name, least)
    return "" if game.is_calling else Stage(setup.format or Stage.KNOCKOUT).value


def clean_setup(setup: Setup) -> Setup:
    """Validates the settings, and fills in every house rule."""
    with rule_errors_in_words():
        game = get_variant(setup.variant)
        rules = rules_as_dict(game, make_rules(game, setup.rules))
    check_number(setup.planned_rounds, limits.ROUNDS, "rounds", least=1)
    check_number(setup.length, limits.LENGTH, "length", least=1)
    check_place_points(setup.place_points)
    if not setup.place_points:
        raise Refused(
            "no_place_points", _("Give the points of at least one place."), "place_points"
        )
    _check_money(setup)
    check_zone(setup.time_zone)
    check_time(setup.starts_at, "starts_at")
    return replace(
        setup,
        title=clean_text(setup.title, limits.TITLE_LENGTH, "title"),
        variant=game.key,
        rules=rules,
        final=_clean_final(setup.final, game),
        place_points=[as_json_number(exact(points)) for points in setup.place_points],
        place_ties=[Tie(tie).value for tie in dict.fromkeys(setup.place_ties)],
        fee_cents=setup.fee_cents or None,
        prizes=list(map(_clean_prize, setup.prizes)),
        place=clean_text(setup.place, limits.TITLE_LENGTH, "place"),
        format=_clean_format(setup, game),
    )


def create_tournament(setup: Setup, entrants: Sequence[Named | str], key: str = "") -> Tournament:
    """All or nothing. The same secret `key` gives the same one."""

    def create(creation_key: str) -> Tournament:
        tournament = Tournament.objects.create(
            creation_key=creation_key, **vars(clean_setup(setup))
        )
        add_entrants(tournament, entrants)
        return tournament

    return create_once(Tournament, key, create)


def _check_what_was_played(tournament: Tournament, setup: Setup) -> None:
    started = list(tournament.rounds.exclude(started_at=None))
    if setup.variant != tournament.variant:
        if started or tournament.matches.exists():
            raise Refused("has_started", _("The game cannot change once a round has started."))
        if bool(setup.format) != tournament.has_sides:
            message = _("That game needs a tournament of its own: people play it another way.")
            raise Refused("other_kind", message, "variant")
        clean_entrants(get_variant(setup.variant), listed(tournament))
    settled = {
        Stage.FINAL: {"planned_rounds": "rounds", "final": "final"},
        Stage.GROUPS: {"format": "format", "groups": "groups"},
        Stage.KNOCKOUT: {"format": "format", "qualify": "qualify"},
    }
    for played in started:
        for name, shown in settled.get(Stage(played.stage), {}).items():
            if getattr(setup, name) != getattr(tournament, name):
                message = _("%(round)s: this stays, unless you undo the start.")
                raise Refused("has_started", message % {"round": played}, shown)
    if setup.planned_rounds < (count := sum(each.stage == Stage.ROUND for each in started)):
        message = _("Round %(number)d has already started.") % {"number": count}
        raise Refused("has_started", message, "rounds")


def _keep_excuses(tournament: Tournament, rounds_before: int) -> None:
    """Renumbers excuses when the number of rounds changes, so that the final keeps its own."""
    if rounds_before != tournament.planned_rounds:
        final = tournament.planned_rounds + 1
        tournament.entrants.filter(excused_from__range=(final, rounds_before)).update(
            excused_from=None
        )
        tournament.entrants.filter(excused_from=rounds_before + 1).update(excused_from=final)


@write
def change_setup(tournament: Tournament, setup: Setup, seen: int | None = None) -> None:
    """`seen` is a `settings_version`. Rules and length hold from the next start."""
    setup, old = clean_setup(setup), setup_of(tournament)
    if setup == old:
        return
    check_version(seen, tournament.settings_version)
    _check_what_was_played(tournament, setup)
    size, stages = tournament.table_size, tournament.stages
    for name, value in vars(setup).items():
        setattr(tournament, name, value)
    tournament.settings_version += 1
    _keep_excuses(tournament, old.planned_rounds)
    if (size, stages) != (tournament.table_size, tournament.stages):
        tournament.kept_draws = {}
    if (drawn := drawn_round(tournament)) and (
        (size != tournament.table_size and not tournament.has_sides)
        or [drawn.stage] != tournament.stages[drawn.number - 1 : drawn.number]
        or (drawn.stage == Stage.FINAL and setup.final != old.final)
        or (drawn.stage == Stage.GROUPS and setup.groups != old.groups)
        or (drawn.stage == Stage.KNOCKOUT and setup.qualify != old.qualify)
    ):
        drop_draw(tournament)
    follow_entrants(tournament)


@write
def replace_cards(tournament: Tournament, number: int | None = None) -> None:
    """Replaces one table's card or all of them, and the scorer's links that they led to."""
    wanted = {} if number is None else {"number": number}
    for card in tournament.cards.filter(**wanted):
        card.link = new_link()
        card.save()
    tournament.links_replaced_at = timezone.now()
    for session in sheets_of(tournament, number):
        hosting.replace_scorer_link(session)


@write
def replace_link(tournament: Tournament, *, keeper: bool) -> None:
    """Also replaces the same link of each of its sessions. Printed cards keep working."""
    tournament.replace_link(keeper=keeper)
    for session in sheets_of(tournament):
        play.replace_link(session, keeper=keeper)


def set_deleted(tournament: Tournament, is_deleted: bool) -> None:
    """Moves the tournament and its sessions to the trash, or restores them."""
    with locked(tournament) as tournament:
        tournament.mark_deleted(is_deleted)
        tournament.revision += 1
        tournament.save()
        hosting.set_deleted(sheets_of(tournament), tournament.deleted_at)
        announce(room_of(tournament))


def purge(tournament: Tournament) -> None:
    """Deletes a locked tournament and its sessions for good."""
    ids = [session.pk for session in sheets_of(tournament)]
    tournament.delete()
    Session.with_deleted.filter(pk__in=ids).delete()
