"""Checking a club file from end to end, without the database."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_date, check_number
from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import digest
from scorekeeper.common.names import NAME_LENGTH, clean_text, fold
from scorekeeper.common.terms import MAX_PAYMENT_CENTS, MoneyTerms, check_cents, check_payment
from scorekeeper.common.times import check_time
from scorekeeper.exchange.json_validation import check_format, validated, within
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play.services.households import check_households
from scorekeeper.play.session_data import SessionData
from scorekeeper.tournaments.limits import TITLE_LENGTH

from .. import limits
from ..services.clubs import Defaults, clean_defaults
from ..services.members import clean_member_names
from ..services.nights import clean_bonus
from ..services.payments import clean_label
from ..services.results import check_result
from ..services.seasons import check_season
from .schema import FORMAT, ClubFields, EveningFields, PaymentFields, TournamentFields


@dataclass(frozen=True)
class ClubFile:
    """A checked file. In `part`, names that refer to a member or a player are folded.

    `evenings` has None for each result.
    """

    digest: str
    defaults: Defaults
    part: ClubFields
    evenings: list[SessionData | None]

    @property
    def rows(self) -> int:
        return sum(len(evening.rows) for evening in self.evenings if evening)


def read_club(document: object, *, uploaded: bool = False) -> ClubFile:
    """Raises `Refused`. Show it with `located`."""
    if not isinstance(document, dict) or "club_format" not in document:
        raise Refused("not_a_club", _("This is not a club file: it has no “club_format”."))
    check_format(document, "club_format", FORMAT)
    part = validated(ClubFields, document)
    if uploaded:
        _check_upload_size(part)
    with within("defaults"):
        own = part.model_dump(include={"name", "time_zone", "min_hands"})
        usual = part.defaults
        terms = MoneyTerms.from_fields(dict(usual))
        defaults = clean_defaults(
            Defaults(
                **own, variant=usual.variant, rules=usual.rules, terms=terms, kitty=usual.kitty
            )
        )
    with within("members"):
        names = clean_member_names([member.name for member in part.members], "")
        for member, name in zip(part.members, names, strict=True):
            member.name = name
            member.spellings = clean_member_names(member.spellings, "")
    known = set(map(fold, names))
    with within("households"):
        part.households = [[_member(name, known, "") for name in home] for home in part.households]
    check_households(part.households, known)
    _check_seasons(part)
    evenings = []
    for number, evening in enumerate(part.evenings, start=1):
        with within(f"evenings.{number}"):
            evenings.append(_checked_evening(evening, known, defaults.variant))
    _check_nights(part, evenings)
    for number, payment in enumerate(part.payments, start=1):
        with within(f"payments.{number}"):
            _check_payment(payment, known)
    return ClubFile(digest(document), defaults, part, evenings)


def _check_upload_size(part: ClubFields) -> None:
    """The import page must answer before a browser or a proxy gives up."""
    sessions = [evening.session for evening in part.evenings if evening.session]
    lists = (session.get(name) for session in sessions for name in ("hands", "costs", "payments"))
    rows = sum(len(items) for items in lists if isinstance(items, list))
    rows += sum(len(evening.results or ()) for evening in part.evenings)
    rows += sum(len(night.jokers) + len(night.bonuses) for night in part.nights)
    if len(sessions) > limits.UPLOADED_EVENINGS or rows > limits.UPLOADED_ROWS:
        message = _(
            "This page imports up to %(evenings)d evenings and %(rows)d rows. "
            "The host can import a larger club with “scorekeeper import”."
        )
        most = {"evenings": limits.UPLOADED_EVENINGS, "rows": limits.UPLOADED_ROWS}
        raise Refused("too_large", message % most)


def _check_seasons(part: ClubFields) -> None:
    seen = set()
    for number, season in enumerate(part.seasons, start=1):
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


def _check_result(part: EveningFields, totals: dict[str, int], usual_variant: str) -> None:
    if part.night is None:
        raise Refused("missing", _("This field is needed."), "night")
    if part.tab != "open":
        raise Refused("extra_forbidden", _("There is no such field here."), "tab")
    part.variant = part.variant or usual_variant
    check_result(part.night, list(totals.values()), part.variant)
    names = clean_member_names(list(totals), "results")
    part.results = dict(zip(names, totals.values(), strict=True))
    if part.tournament:
        _check_tournament(part.tournament, dict(zip(totals, names, strict=True)))


def _check_tournament(part: TournamentFields, cleaned_names: Mapping[str, str]) -> None:
    part.title = clean_text(part.title, TITLE_LENGTH, "tournament")
    if part.places.keys() != cleaned_names.keys():
        raise Refused("bad_field", _("Give “places” the same names as “results”."), "tournament")
    for place in part.places.values():
        check_number(place, limits.MEMBERS, "tournament", least=1)
    part.places = {cleaned_names[name]: place for name, place in part.places.items()}


def _checked_evening(
    part: EveningFields, known: Collection[str], usual_variant: str
) -> SessionData | None:
    evening = None
    for field in ("night", "imported_as"):
        if day := getattr(part, field):
            check_date(day, field)
    if part.results is not None and part.session is None:
        _check_result(part, part.results, usual_variant)
    elif part.session is None or part.results is not None:
        raise Refused("bad_field", _("Give either “session” or “results”."))
    elif part.variant is not None:
        raise Refused("extra_forbidden", _("There is no such field here."), "variant")
    elif part.tournament is not None:
        raise Refused("extra_forbidden", _("There is no such field here."), "tournament")
    else:
        evening = from_document(part.session)
    players = set(map(fold, evening.players if evening else part.results or ()))
    members: dict[str, str] = {}
    for player, name in part.members.items():
        if fold(player) not in players:
            message = _("%(player)s is not at the table.") % {"player": player[:NAME_LENGTH]}
            raise Refused("not_at_table", message, "members")
        if (member := _member(name, known, "members")) in members.values():
            message = _("%(player)s cannot take two seats at one table.") % {"player": name}
            raise Refused("seated_twice", message, "members")
        members[fold(player)] = member
    part.members = members
    return evening


def _check_nights(part: ClubFields, evenings: Sequence[SessionData | None]) -> None:
    """A joker or a bonus may also go to somebody who joins the club by being on a sheet."""
    known = {fold(name) for member in part.members for name in (member.name, *member.spellings)}
    for evening, described in zip(evenings, part.evenings, strict=True):
        names = evening.players if evening else described.results or ()
        known |= set(map(fold, names)) - described.members.keys()
    with within("nights"):
        limits.check_room(
            sum(len(night.bonuses) for night in part.nights), limits.BONUSES, "bonuses"
        )
    for number, night in enumerate(part.nights, start=1):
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
