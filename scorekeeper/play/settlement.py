"""The money of a stored session."""

from scorekeeper import settling

from .models import Session


def settlement_of(session: Session) -> settling.Settlement | None:
    """Accounts and transfers by player key, or None without a stake."""
    if session.stake_cents is None:
        return None
    rounds = [
        settling.Round(payouts, tuple(sharers))
        for payouts, sharers in session.hands.values_list("payouts", "sharers")
        if sharers
    ]
    return settling.settle(
        [player.key for player in session.players.all()],
        rounds,
        settling.Terms(session.stake_cents, session.coin_cents, session.cap_cents),
        [settling.Cost(c.payer, c.cents, tuple(c.sharers)) for c in session.costs.all()],
        [settling.Payment(p.payer, p.payee, p.cents) for p in session.payments.all()],
    )
