"""Checking a club file from end to end, without the database."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _
from pydantic import ValidationError

from scorekeeper.common.checks import check_date, check_number
from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import digest
from scorekeeper.common.names import clean_text, fold
from scorekeeper.common.terms import MAX_PAYMENT_CENTS, MoneyTerms, check_cents, check_payment
from scorekeeper.common.times import check_time
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play.services import check_session_data
from scorekeeper.play.services.households import check_households
from scorekeeper.play.session_data import SessionData
from scorekeeper.tournaments.limits import TITLE_LENGTH

from .. import limits
from ..services.checks import check_room
from ..services.clubs import Defaults, clean_defaults
from ..services.members import clean_member_names
from ..services.nights import clean_bonus
from ..services.payments import clean_label
from ..services.results import check_result
from ..services.seasons import check_season
from .schema import FORMAT, ClubPart, EveningPart, PaymentPart, TournamentPart

PLACE_LENGTH = 80


@dataclass(frozen=True)
class ClubFile:
    """A checked file. In `part`, names that refer to a member or a player are folded.

    `evenings` has None for each result.
    """

    digest: str
    defaults: Defaults
    part: ClubPart
    evenings: list[SessionData | None]

    @property
    def rows(self) -> int:
        return sum(len(evening.rows) for evening in self.evenings if evening)


def read_club(document: object, *, uploaded: bool = False) -> ClubFile:
    """Raises `Refused`, with a message that names the place in the file."""
    part = _shaped(document)
    if uploaded:
        _check_upload_size(part)
    with _at("defaults"):
        own = part.model_dump(include={"name", "time_zone", "min_hands"})
        usual = part.defaults
        terms = MoneyTerms.from_fields(dict(usual))
        defaults = clean_defaults(
            Defaults(
                **own, variant=usual.variant, rules=usual.rules, terms=terms, kitty=usual.kitty
            )
        )
    with _at("members"):
        names = clean_member_names([member.name for member in part.members], "")
        for member, name in zip(part.members, names, strict=True):
            member.name = name
            member.spellings = clean_member_names(member.spellings, "")
    known = set(map(fold, names))
    with _at("households"):
        part.households = [[_member(name, known, "") for name in home] for home in part.households]
    with _at():
        check_households(part.households, known)
    _check_seasons(part)
    evenings = []
    for number, evening in enumerate(part.evenings, start=1):
        with _at("evenings", number):
            evenings.append(_checked_evening(evening, known, defaults.variant))
    _check_nights(part, evenings)
    for number, payment in enumerate(part.payments, start=1):
        with _at("payments", number):
            _check_payment(payment, known)
    return ClubFile(digest(document), defaults, part, evenings)


def _shaped(document: object) -> ClubPart:
    if not isinstance(document, dict) or "club_format" not in document:
        raise Refused("not_a_club", _("This is not a club file: it has no “club_format”."))
    if document["club_format"] != FORMAT:
        message = _("This club file is in a format that this release cannot read.")
        raise Refused("unknown_format", message)
    try:
        # From text, because only there does strict checking accept a date written as a string.
        return ClubPart.model_validate_json(json.dumps(document))
    except ValidationError as error:
        fault = error.errors()[0]
        causes = {
            "missing": _("This field is missing."),
            "extra_forbidden": _("There is no such field."),
            "too_long": _("This list is longer than a club allows."),
            "json_invalid": _("It holds text that is not valid Unicode."),
        }
        cause = causes.get(fault["type"], _("This value is not of the kind that belongs here."))
        place = (step + 1 if isinstance(step, int) else step for step in fault["loc"])
        raise _placed(Refused("bad_field", cause), *place) from None


def _check_upload_size(part: ClubPart) -> None:
    """An import is one transaction, and on SQLite every table waits for it."""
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


def _placed(refusal: Refused, *steps: object) -> Refused:
    place = " › ".join(map(str, filter(None, steps)))[:PLACE_LENGTH]
    message = _("In the club file, at %(place)s: %(cause)s") % {
        "place": clean_text(place, 2 * PLACE_LENGTH, "") or "club_format",
        "cause": refusal.message,
    }
    return Refused(refusal.code, message)


@contextmanager
def _at(*steps: object) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        row = ("hands", refusal.row) if refusal.row else ()
        raise _placed(refusal, *steps, *row, refusal.field) from None


def _check_seasons(part: ClubPart) -> None:
    seen = set()
    for number, season in enumerate(part.seasons, start=1):
        with _at("seasons", number):
            checked = season.as_season()
            check_season(checked)
            if fold(checked.name) in seen:
                raise Refused("named_twice", _("Another season has that name."), "name")
            seen.add(fold(checked.name))
            season.name = checked.name


def _member(name: str, known: Collection[str], field: str) -> str:
    if fold(name) not in known:
        message = _("%(player)s is not among the club's members.") % {"player": name[:PLACE_LENGTH]}
        raise Refused("not_a_member", message, field)
    return fold(name)


def _check_result(part: EveningPart, totals: dict[str, int], usual_variant: str) -> None:
    if part.night is None:
        raise Refused("bad_field", _("This field is missing."), "night")
    if part.tab != "open":
        raise Refused("bad_field", _("There is no such field."), "tab")
    part.variant = part.variant or usual_variant
    check_result(part.night, list(totals.values()), part.variant)
    names = clean_member_names(list(totals), "results")
    part.results = dict(zip(names, totals.values(), strict=True))
    if part.tournament:
        _check_tournament(part.tournament, dict(zip(totals, names, strict=True)))


def _check_tournament(part: TournamentPart, cleaned_names: Mapping[str, str]) -> None:
    part.title = clean_text(part.title, TITLE_LENGTH, "tournament")
    if part.places.keys() != cleaned_names.keys():
        raise Refused("bad_field", _("Give “places” the same names as “results”."), "tournament")
    for place in part.places.values():
        check_number(place, limits.MEMBERS, "tournament", least=1)
    part.places = {cleaned_names[name]: place for name, place in part.places.items()}


def _checked_evening(
    part: EveningPart, known: Collection[str], usual_variant: str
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
        raise Refused("bad_field", _("There is no such field."), "variant")
    elif part.tournament is not None:
        raise Refused("bad_field", _("There is no such field."), "tournament")
    else:
        evening, _rows, _table = check_session_data(from_document(part.session))
    players = set(map(fold, evening.players if evening else part.results or ()))
    members: dict[str, str] = {}
    for player, name in part.members.items():
        if fold(player) not in players:
            message = _("%(player)s is not at the table.") % {"player": player[:PLACE_LENGTH]}
            raise Refused("not_at_table", message, "members")
        if (member := _member(name, known, "members")) in members.values():
            message = _("%(player)s cannot take two seats at one table.") % {"player": name}
            raise Refused("seated_twice", message, "members")
        members[fold(player)] = member
    part.members = members
    return evening


def _check_nights(part: ClubPart, evenings: Sequence[SessionData | None]) -> None:
    """A joker or a bonus may also go to somebody who joins the club by being on a sheet."""
    known = {fold(name) for member in part.members for name in (member.name, *member.spellings)}
    for evening, described in zip(evenings, part.evenings, strict=True):
        names = evening.players if evening else described.results or ()
        known |= set(map(fold, names)) - described.members.keys()
    with _at("nights"):
        check_room(sum(len(night.bonuses) for night in part.nights), limits.BONUSES, "bonuses")
    for number, night in enumerate(part.nights, start=1):
        with _at("nights", number):
            check_date(night.date, "date")
            for name in night.jokers:
                _member(name, known, "jokers")
        for index, bonus in enumerate(night.bonuses, start=1):
            with _at("nights", number, "bonuses", index):
                _member(bonus.name, known, "name")
                bonus.note = clean_bonus(bonus.points, bonus.note)


def _check_payment(payment: PaymentPart, known: Collection[str]) -> None:
    if payment.payer is not None:
        payment.payer = _member(payment.payer, known, "payer")
    if payment.payee is not None:
        payment.payee = _member(payment.payee, known, "payee")
    if not (payment.payer or payment.payee):
        payment.label = clean_label(payment.label)
        check_cents(payment.cents, "amount", MAX_PAYMENT_CENTS)
    elif payment.label:
        raise Refused("bad_field", _("There is no such field."), "label")
    else:
        check_payment(payment.payer, payment.payee, payment.cents)
    MoneyTerms(currency=payment.currency).cleaned()
    check_time(payment.paid_at, "paid_at")
