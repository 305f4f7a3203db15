"""Two phones have entered hands for the same stretch of an evening: making one sheet of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from itertools import pairwise

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.models import locked
from scorekeeper.scoring import Call, Deal, Passed, Void
from scorekeeper.scoring.seating import line_up, sitter_count

from ...entry_json import from_record
from ...models import Hand, Kind, Session
from ..changes import Snapshot, earlier_receipt, record
from ..hands import naming_players
from ..lineups import LINEUPS, Lineups, redeal
from ..rows import HAND
from ..waiting import WaitingHand, as_due_now, conflicts_of_waiting, gist, put_on_sheet, set_aside

# Two keepers note one hand within this time. The same result later on is another hand.
SAME_WITHIN = timedelta(minutes=10)


class Verb(StrEnum):
    SAME = auto()  # as that hand, which stays
    REPLACE = auto()  # the same hand, but this phone has it right
    BEFORE = auto()
    LAST = auto()
    OMIT = auto()


@dataclass(frozen=True)
class Answer:
    """What becomes of a waiting hand. `uid` is the hand on the sheet that the verb refers to."""

    verb: Verb
    uid: str = ""

    def __str__(self) -> str:
        return f"{self.verb}:{self.uid}"


class SheetChanged(Refused):
    status = 409

    def __init__(self) -> None:
        super().__init__("sheet_changed", _("The sheet has changed again. Check this once more."))


def _apart(waiting: WaitingHand, hand: Hand) -> timedelta:
    return abs(waiting.played_at - (hand.played_at or waiting.played_at))


def _pairs(mine: Sequence[WaitingHand], theirs: Sequence[Hand]) -> dict[int, int]:
    """As many like hands as keep their order, and of such pairings the closest in time."""
    Best = tuple[int, timedelta, dict[int, int]]
    above: list[Best] = [(0, timedelta(), {})] * (len(theirs) + 1)
    for i, waiting in enumerate(mine):
        line = above[:1]
        for j, hand in enumerate(theirs):
            options = [line[j], above[j + 1]]
            if (apart := _apart(waiting, hand)) <= SAME_WITHIN and waiting.is_like(hand):
                count, closeness, pairs = above[j]
                options.append((count + 1, closeness - apart, pairs | {i: j}))
            line.append(max(options, key=lambda best: best[:2]))
        above = line
    return above[-1][2]


def twin_of(session: Session, aside: Snapshot) -> Hand | None:
    """A hand on the sheet that may be the one set aside, as another phone entered it."""
    at, seats = datetime.fromisoformat(aside["played_at"]), tuple(aside["seats"])
    told = gist(from_record(aside["entry"]), seats)
    near = session.hands.whole().filter(played_at__range=(at - SAME_WITHIN, at + SAME_WITHIN))
    return next((hand for hand in near if gist(hand.entry, tuple(hand.seats)) == told), None)


def _has_other_sitters(session: Session, waiting: WaitingHand, hand: Hand) -> bool:
    entry = waiting.entry
    if not isinstance(entry, Call | Deal | Passed | Void):
        return False
    rules, dealer = session.rules_at(waiting.rule_set), entry.dealer or waiting.due
    return set(line_up(session.game, rules, waiting.seats, dealer, entry.out).out) != set(hand.out)


def propose(session: Session, mine: Sequence[WaitingHand], theirs: Sequence[Hand]) -> list[Answer]:
    """Like hands are the same. The others are new, and go between those by their times."""
    pairs, answers, free = _pairs(mine, theirs), [], 0
    for i, waiting in enumerate(mine):
        if (j := pairs.get(i)) is not None:
            # The phone that missed hands before this one had the wrong people sitting out.
            is_better = i > j and _has_other_sitters(session, waiting, theirs[j])
            answers.append(Answer(Verb.REPLACE if is_better else Verb.SAME, theirs[j].uid))
            free = j + 1
            continue
        limit = min((j for later, j in pairs.items() if later > i), default=len(theirs))
        while free < limit and (theirs[free].played_at or waiting.played_at) <= waiting.played_at:
            free += 1
        is_last = free == len(theirs)
        answers.append(Answer(Verb.LAST) if is_last else Answer(Verb.BEFORE, theirs[free].uid))
    return answers


def merge(session: Session, answers: Sequence[tuple[WaitingHand, Answer]], seen: int) -> str:
    """Carry out the keeper's answers, all or none. `seen` is the version that they compared.

    Returns the uid of a hand after which the wrong people may have sat out, if there is one.
    """
    with naming_players(session), locked(session) as session:
        answers = [pair for pair in answers if not earlier_receipt(session, pair[0].guard)]
        if not answers:
            return ""
        if session.changes.filter(topic=HAND.name, version__gt=seen).exists():
            raise SheetChanged
        first = answers[0][0]
        theirs = conflicts_of_waiting(session, first)
        start = theirs[0].position if theirs else session.row_count + 1
        assumed = _dealt_in_turn(theirs, first.due)
        for waiting, answer in answers:
            uid = _carry_out(session, waiting, answer)
            if uid and getattr(waiting.entry, "dealer", None) is None:
                assumed.add(uid)
        return _pass_the_deal_round(session, start, assumed)


def _carry_out(session: Session, waiting: WaitingHand, answer: Answer) -> str | None:
    """The hand's uid, if it is a new row."""
    theirs = HAND.read(session, answer.uid) if answer.uid else None
    if answer.uid and theirs is None:
        raise SheetChanged
    position = theirs["position"] if theirs else session.row_count + 1
    if answer.verb in (Verb.BEFORE, Verb.LAST):
        added = put_on_sheet(session, waiting, position).change
        return added.uid if added else None
    if answer.verb is Verb.REPLACE and theirs:
        kept = {"played_at": theirs["played_at"], "note": waiting.note or theirs["note"]}
        wanted = as_due_now(session, waiting, position) | kept
        if record(session, HAND, answer.uid, theirs, wanted, waiting.guard).change:
            return None
    set_aside(session, waiting, position + bool(theirs), "same" if theirs else "omitted")
    return None


def _dealt_in_turn(theirs: Sequence[Hand], first_due: str) -> set[str]:
    dealt = [hand for hand in theirs if hand.kind != Kind.ADJUSTMENT]
    in_turn = {b.uid for a, b in pairwise(dealt) if a.dealer_after(b.seats) == b.dealer}
    return in_turn | {hand.uid for hand in dealt[:1] if hand.dealer == first_due}


def _pass_the_deal_round(session: Session, start: int, assumed: set[str]) -> str:
    """A phone that missed a hand had the dealers wrong. Where that moves a score, it is asked."""
    hands = session.hands.exclude(kind=Kind.ADJUSTMENT).filter(position__gte=start)
    lineups: Lineups = {}
    doubtful = ""
    for previous, hand in pairwise(hands.order_by("position")):
        due = previous.dealer_after(hand.seats)
        if hand.uid not in assumed or hand.dealer == due:
            continue
        if sitter_count(session.game, len(hand.seats)):
            doubtful = doubtful or previous.uid
        else:
            lineups |= redeal(session, hand, hand.seats, due)
    if lineups:
        record(session, LINEUPS, "", LINEUPS.read(session, ""), {"hands": lineups})
    return doubtful
