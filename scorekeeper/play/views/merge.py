"""The screen on which a keeper compares this phone's waiting hands with another phone's."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import render_page, see_other, whole_number
from scorekeeper.common.idempotency import guard_in
from scorekeeper.scoring import Adjustment, Entry, Table, score_row

from .. import services
from ..access import SessionVisit, needs, session_view
from ..entry.submission import read_waiting
from ..models import Hand
from ..services.merge.answers import Answer, SheetChanged, Verb, merge, propose
from ..services.waiting import WaitingHand, conflicts_of_waiting
from ..wording.hands import describe_entry, describe_lineup

HANDS_AT_ONCE = 40  # any more get a screen of their own afterwards
ROWS_ON_OFFER = 40  # either side of the proposed one


@dataclass(frozen=True)
class Line:
    """A hand of either phone, in the same words."""

    text: str
    sitters: str
    played_at: datetime | None


def _line(
    visit: SessionVisit, entry: Entry, note: str, table: Table, played_at: datetime | None
) -> Line:
    text = describe_entry(entry, table.seats, visit.roster)
    lineup = score_row(table, entry).lineup
    has_sitters = lineup.out and not isinstance(entry, Adjustment)
    sitters = describe_lineup(lineup, visit.roster) if has_sitters else ""
    return Line(f"{text} ({note})" if note else text, sitters, played_at)


def _table(visit: SessionVisit, rule_set: int, seats: Sequence[str], dealer: str) -> Table:
    return Table(visit.session.game, visit.session.rules_at(rule_set), tuple(seats), dealer)


def _theirs(visit: SessionVisit, hand: Hand) -> Line:
    table = _table(visit, hand.rule_set, hand.seats, hand.dealer)
    return _line(visit, hand.entry, hand.note, table, hand.played_at)


def _mine(visit: SessionVisit, waiting: WaitingHand) -> Line:
    table = _table(visit, waiting.rule_set, waiting.seats, waiting.due)
    return _line(visit, waiting.entry, waiting.note, table, waiting.played_at)


def _choices(theirs: Sequence[Hand], proposed: Answer) -> dict[Answer, str]:
    at = next((i for i, hand in enumerate(theirs) if hand.uid == proposed.uid), len(theirs))
    near = theirs[max(0, at - ROWS_ON_OFFER) : at + ROWS_ON_OFFER]

    def each(verb: Verb, text: str) -> dict[Answer, str]:
        return {Answer(verb, hand.uid): text % {"number": hand.position} for hand in near}

    return {
        **each(Verb.SAME, _("The same as hand %(number)d")),
        **each(Verb.BEFORE, _("Another hand, before %(number)d")),
        Answer(Verb.LAST): _("Another hand, at the end"),
        **each(Verb.REPLACE, _("Hand %(number)d, but mine is right")),
        Answer(Verb.OMIT): _("Leave it out"),
    }


def _readable(
    visit: SessionVisit, sent: Sequence[QueryDict], sent_at: datetime
) -> list[tuple[QueryDict, WaitingHand]]:
    """Those not yet dealt with, up to one that the rules refuse: the main screen takes that up."""
    found: list[tuple[QueryDict, WaitingHand]] = []
    for data in sent[:HANDS_AT_ONCE]:
        if services.earlier_receipt(visit.session, guard_in(data)):
            continue
        try:
            found.append((data, read_waiting(visit.session, data, sent_at)))
        except Refused:
            if not found:
                raise
            break
    return found


def _sheet_after(
    theirs: Sequence[tuple[Hand, Line]], mine: Sequence[tuple[Answer, Line]]
) -> list[tuple[Line, str]]:
    def answered(verb: Verb, uid: str = "") -> list[Line]:
        return [line for answer, line in mine if answer == Answer(verb, uid)]

    sheet = []
    for hand, line in theirs:
        sheet += [(new, _("this phone")) for new in answered(Verb.BEFORE, hand.uid)]
        better = answered(Verb.REPLACE, hand.uid)
        is_on_both = better or answered(Verb.SAME, hand.uid)
        sheet.append(([line, *better][-1], _("both") if is_on_both else _("the other phone")))
    return sheet + [(new, _("this phone")) for new in answered(Verb.LAST)]


def merge_page(
    request: HttpRequest,
    visit: SessionVisit,
    sent: Sequence[QueryDict],
    sent_at: datetime,
    status: int = 200,
    error: str = "",
) -> HttpResponse:
    """Stores nothing. Raises `Refused` if the first hand is one that the rules forbid."""
    session = visit.session
    if not (waiting := _readable(visit, sent, sent_at)):
        return see_other(visit.url)
    hands = [hand for _data, hand in waiting]
    conflicts = conflicts_of_waiting(session, hands[0])
    mine, outcome = [], []
    for (data, hand), proposed in zip(waiting, propose(session, hands, conflicts), strict=True):
        choices, name, line = _choices(conflicts, proposed), _field_of(hand), _mine(visit, hand)
        # Only the keeper's own choice is kept. A proposal is made again, since it may be outdated.
        own = {request.POST.get(name)} - {request.POST.get(f"proposed-{name}")}
        chosen = next((choice for choice in choices if str(choice) in own), proposed)
        fields = data.copy()
        fields.pop("csrfmiddlewaretoken", None)
        mine.append(
            {"line": line, "name": name, "choices": choices, "chosen": chosen}
            | {"sent": fields.urlencode(), "proposed": proposed}
        )
        outcome.append((chosen, line))
    theirs = [(hand, _theirs(visit, hand)) for hand in conflicts]
    context = {
        "visit": visit,
        "theirs": theirs,
        "mine": mine,
        "sheet": _sheet_after(theirs, outcome),
        "first_number": conflicts[0].position if conflicts else session.row_count + 1,
        "sent_at_ms": int(sent_at.timestamp() * 1000),
        "error": error,
    }
    return render_page(request, "play/session/merge.html", context, status)


def _field_of(hand: WaitingHand) -> str:
    return f"answer-{hand.guard.key[:12]}"


def _answer_in(request: HttpRequest, hand: WaitingHand) -> Answer:
    verb, _colon, uid = request.POST.get(_field_of(hand), "").partition(":")
    if verb not in list(Verb) or bool(uid) == (verb in (Verb.LAST, Verb.OMIT)):
        raise SheetChanged
    return Answer(Verb(verb), uid)


@session_view("GET", "POST", keeper=True)
@needs("is_keeper")
def compare(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    sent = [QueryDict(text) for text in request.POST.getlist("waiting")]
    now = timezone.now().timestamp()
    first_sent = (whole_number(request.POST.get("sent_at_ms")) or 0) / 1000 or now
    sent_at = datetime.fromtimestamp(min(first_sent, now), UTC)
    if "agree" not in request.POST:
        return merge_page(request, visit, sent, sent_at)
    try:
        hands = [hand for _data, hand in _readable(visit, sent, sent_at)]
        answers = [(hand, _answer_in(request, hand)) for hand in hands]
        doubtful = merge(visit.session, answers, whole_number(request.POST.get("seen")) or 0)
    except Refused as refusal:
        visit.session.refresh_from_db()
        return merge_page(request, visit, sent, sent_at, refusal.status, refusal.message)
    return see_other(visit.page_url("play:redeal", doubtful) if doubtful else visit.url)
