"""Checking a club file from end to end, without the database."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_date, check_number
from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import digest
from scorekeeper.common.names import NAME_LENGTH, clean_text, fold, not_at_table
from scorekeeper.common.terms import MAX_PAYMENT_CENTS, MoneyTerms, check_cents, check_payment
from scorekeeper.common.times import check_time
from scorekeeper.exchange.json_validation import check_format, validated, within
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play.services.households import check_households
from scorekeeper.play.services.sessions import clean_settings
from scorekeeper.play.session_data import SessionData, Settings
from scorekeeper.tournaments.limits import TITLE_LENGTH

from .. import limits
from ..paying.details import clean_details
from ..services.clubs import Defaults, clean_defaults
from ..services.costs import check_cost
from ..services.members import clean_member_names
from ..services.nights import clean_bonus
from ..services.payments import clean_label
from ..services.results import check_result
from ..services.seasons import check_season
from .schema import (
    FORMAT,
    ClubFields,
    CostFields,
    EveningFields,
    PaymentDetailsFields,
    PaymentFields,
    TournamentFields,
)

RESULTS_OWN = ("variant", "tournament", "terms")


@dataclass(frozen=True)
class ClubFile:
    """A checked club file. In `fields`, names that refer to a member or a player are case-folded.

    `sessions` has an item for each of `fields.evenings`, which is None for a result.
    """

    digest: str
    defaults: Defaults
    fields: ClubFields
    sessions: list[SessionData | None]

    @property
    def rows(self) -> int:
        return sum(len(data.rows) for data in self.sessions if data)


def read_club(document: object, *, uploaded: bool = False) -> ClubFile:
    """Raises `Refused`. Show it with `located`."""
    check_format(document, "club_format", FORMAT)
    fields = validated(ClubFields, document)
    if uploaded:
        _check_upload_size(fields)
    with within("defaults"):
        own = fields.model_dump(include={"name", "time_zone", "min_hands", "kind"})
        usual = fields.defaults
        terms = MoneyTerms.from_fields(dict(usual))
        defaults = clean_defaults(
            Defaults(
                **own, variant=usual.variant, rules=usual.rules, terms=terms, kitty=usual.kitty
            )
        )
    with within("members"):
        names = clean_member_names([member.name for member in fields.members], "")
        for member, name in zip(fields.members, names, strict=True):
            member.name = name
            member.spellings = clean_member_names(member.spellings, "")
    for number, member in enumerate(fields.members, start=1):
        with within(f"members.{number}.payment_details"):
            details = clean_details(dict(member.payment_details))
            member.payment_details = PaymentDetailsFields(**details)
    known = set(map(fold, names))
    with within("households"):
        fields.households = [
            [_member(name, known, "") for name in home] for home in fields.households
        ]
    check_households(fields.households, known)
    _check_seasons(fields)
    sessions = []
    for number, evening in enumerate(fields.evenings, start=1):
        with within(f"evenings.{number}"):
            sessions.append(_checked_evening(evening, known, defaults.variant))
    _check_nights(fields, _everybody(fields, sessions))
    for number, payment in enumerate(fields.payments, start=1):
        with within(f"payments.{number}"):
            _check_payment(payment, known)
    for number, cost in enumerate(fields.costs, start=1):
        with within(f"costs.{number}"):
            _check_cost(cost, known)
    return ClubFile(digest(document), defaults, fields, sessions)


def _check_upload_size(fields: ClubFields) -> None:
    """The import page must answer before a browser or a proxy gives up."""
    sessions = [evening.session for evening in fields.evenings if evening.session]
    lists = (session.get(name) for session in sessions for name in ("hands", "costs", "payments"))
    rows = sum(len(items) for items in lists if isinstance(items, list))
    rows += sum(len(evening.results or ()) for evening in fields.evenings)
    rows += sum(len(cost.shares) for cost in fields.costs)
    rows += sum(len(night.jokers) + len(night.bonuses) for night in fields.nights)
    if len(sessions) > limits.UPLOADED_EVENINGS or rows > limits.UPLOADED_ROWS:
        message = _(
            "This page imports up to %(evenings)d evenings and %(rows)d rows. "
            "The host can import a larger club with “scorekeeper import”."
        )
        most = {"evenings": limits.UPLOADED_EVENINGS, "rows": limits.UPLOADED_ROWS}
        raise Refused("too_large", message % most)


def _check_seasons(fields: ClubFields) -> None:
    seen = set()
    for number, season in enumerate(fields.seasons, start=1):
        with within(f"seasons.{number}"):
            checked = season.as_season()
            check_season(checked)
            if fold(checked.name) in seen:
                raise Refused("named_twice", _("Another season has that name."), "name")
            seen.add(fold(checked.name))
            season.name = checked.name


def _member(name: str, known: Collection[str], field: str) -> str:
    if fold(name) not in known:
        message = _("%(player)s is not among the club's members.") % {"player": name[:NAME_LENGTH]}
        raise Refused("not_a_member", message, field)
    return fold(name)


def _check_result(fields: EveningFields, totals: dict[str, int], usual_variant: str) -> None:
    if fields.night is None:
        raise Refused("missing", _("This field is needed."), "night")
    if fields.tab != "open":
        raise Refused("extra_forbidden", _("There is no such field here."), "tab")
    fields.variant = fields.variant or usual_variant
    check_result(fields.night, list(totals.values()), fields.variant)
    names = clean_member_names(list(totals), "results")
    fields.results = dict(zip(names, totals.values(), strict=True))
    if fields.terms:
        with within("terms"):
            clean_settings(Settings.from_fields(dict(fields.terms)))
    if fields.tournament:
        _check_tournament(fields.tournament, dict(zip(totals, names, strict=True)))


def _check_tournament(fields: TournamentFields, cleaned_names: Mapping[str, str]) -> None:
    fields.title = clean_text(fields.title, TITLE_LENGTH, "tournament")
    if fields.places.keys() != cleaned_names.keys():
        raise Refused("bad_field", _("Give “places” the same names as “results”."), "tournament")
    for place in fields.places.values():
        check_number(place, limits.MEMBERS, "tournament", least=1)
    fields.places = {cleaned_names[name]: place for name, place in fields.places.items()}


def _checked_evening(
    fields: EveningFields, known: Collection[str], usual_variant: str
) -> SessionData | None:
    data = None
    for field in ("night", "imported_as"):
        if day := getattr(fields, field):
            check_date(day, field)
    if fields.results is not None and fields.session is None:
        _check_result(fields, fields.results, usual_variant)
    elif fields.session is None or fields.results is not None:
        raise Refused("bad_field", _("Give either “session” or “results”."))
    elif extra := [name for name in RESULTS_OWN if getattr(fields, name) is not None]:
        raise Refused("extra_forbidden", _("There is no such field here."), extra[0])
    else:
        data = from_document(fields.session)
    players = set(map(fold, data.players if data else fields.results or ()))
    members: dict[str, str] = {}
    for player, name in fields.members.items():
        if fold(player) not in players:
            raise not_at_table(player[:NAME_LENGTH], "members")
        if (member := _member(name, known, "members")) in members.values():
            message = _("%(player)s cannot take two seats at one table.") % {"player": name}
            raise Refused("seated_twice", message, "members")
        members[fold(player)] = member
    fields.members = members
    return data


def _everybody(fields: ClubFields, sessions: Sequence[SessionData | None]) -> set[str]:
    """The members' names and spellings, and the players who will join the club as guests."""
    known = {fold(name) for member in fields.members for name in (member.name, *member.spellings)}
    guests: set[str] = set()
    for data, described in zip(sessions, fields.evenings, strict=True):
        names = data.players if data else described.results or ()
        guests |= set(map(fold, names)) - described.members.keys() - known
    if guests:
        limits.check_people(len(fields.members) + len(guests))
    return known | guests


def _check_nights(fields: ClubFields, known: Collection[str]) -> None:
    with within("nights"):
        limits.check_room(
            sum(len(night.bonuses) for night in fields.nights), limits.BONUSES, "bonuses"
        )
    for number, night in enumerate(fields.nights, start=1):
        with within(f"nights.{number}"):
            check_date(night.date, "date")
            for name in night.jokers:
                _member(name, known, "jokers")
        for index, bonus in enumerate(night.bonuses, start=1):
            with within(f"nights.{number}.bonuses.{index}"):
                _member(bonus.name, known, "name")
                bonus.note = clean_bonus(bonus.points, bonus.note)


def _check_payment(payment: PaymentFields, known: Collection[str]) -> None:
    if payment.payer is not None:
        payment.payer = _member(payment.payer, known, "payer")
    if payment.payee is not None:
        payment.payee = _member(payment.payee, known, "payee")
    if not (payment.payer or payment.payee):
        payment.label = clean_label(payment.label)
        check_cents(payment.cents, "amount", MAX_PAYMENT_CENTS)
    elif payment.label:
        raise Refused("extra_forbidden", _("There is no such field here."), "label")
    else:
        check_payment(payment.payer, payment.payee, payment.cents)
    MoneyTerms(currency=payment.currency).cleaned()
    check_time(payment.paid_at, "paid_at")


def _check_cost(cost: CostFields, known: Collection[str]) -> None:
    cost.label = check_cost(cost.label, sum(cost.shares.values()), cost.currency, cost.paid_on)
    cost.payer = _member(cost.payer, known, "payer")
    names = [
        _member(name, known, "shares") for name in clean_member_names([*cost.shares], "shares")
    ]
    cost.shares = dict(zip(names, cost.shares.values(), strict=True))
