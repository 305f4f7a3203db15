"""Who pays whom, for a stored session and for an evening that is only values."""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper import settling
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.scoring import Row

from .evening import Evening, SharedCost
from .models import Cost, Payment, Session


def _settle(
    terms: MoneyTerms,
    people: Iterable[str],
    rows: Iterable[tuple[Mapping[str, int], Sequence[str]]],
    costs: Iterable[Cost | SharedCost],
    payments: Iterable[Payment | settling.Payment],
) -> settling.Settlement | None:
    """None without a stake. Each row is its payouts, and those for whom they count as money."""
    if terms.stake_cents is None:
        return None
    return settling.settle(
        list(people),
        [settling.Round(payouts, tuple(sharers)) for payouts, sharers in rows if sharers],
        settling.Terms(terms.stake_cents, terms.coin_cents, terms.cap_cents),
        [settling.Cost(c.payer, c.cents, tuple(c.sharers)) for c in costs],
        [settling.Payment(p.payer, p.payee, p.cents) for p in payments],
    )


def settlement_of(session: Session) -> settling.Settlement | None:
    """People are named by their keys. Without a stake, nothing is read."""
    if session.stake_cents is None:
        return None
    people = [player.key for player in session.players.all()]
    rows = session.hands.values_list("payouts", "sharers")
    return _settle(session.terms, people, rows, session.costs.all(), session.payments.all())


def settle_evening(evening: Evening, scored: Iterable[Row]) -> settling.Settlement | None:
    rows = ((row.payouts, row.sharers) for row in scored)
    return _settle(evening.settings.terms, evening.players, rows, evening.costs, evening.payments)
