"""What goes into a settlement and what comes out. People are opaque strings."""

from collections.abc import Mapping
from dataclasses import dataclass

# Stands for the kitty in a payment or a transfer. No person has an empty name.
KITTY = ""


@dataclass(frozen=True)
class Round:
    """A row that counts for money. Payouts of anyone but the sharers are ignored."""

    payouts: Mapping[str, int]
    sharers: tuple[str, ...]


@dataclass(frozen=True)
class Terms:
    """What a point is worth, the smallest coin in use, and the most one can lose at cards.

    `unit_cents` is 100 for a currency without cents. With a `kitty`, losses at cards go there.
    """

    stake_cents: int
    coin_cents: int = 1
    cap_cents: int | None = None
    unit_cents: int = 1
    kitty: bool = False

    def __post_init__(self) -> None:
        if self.stake_cents < 0:
            raise ValueError("The stake cannot be negative.")
        if min(self.coin_cents, self.unit_cents) < 1:
            raise ValueError("The smallest coin is at least one cent.")
        if self.cap_cents is not None and self.cap_cents < 0:
            raise ValueError("The cap cannot be negative.")


@dataclass(frozen=True)
class Cost:
    """Something that one person paid for. The sharers split it, or the last `losers` places."""

    payer: str
    cents: int
    sharers: tuple[str, ...] = ()
    losers: int | None = None

    def __post_init__(self) -> None:
        if self.losers is not None and self.losers < 1:
            raise ValueError("A cost needs at least one place to share it.")


@dataclass(frozen=True)
class Payment:
    """Money that has changed hands."""

    payer: str
    payee: str
    cents: int

    def __post_init__(self) -> None:
        if self.cents < 0:
            raise ValueError("A payment cannot be negative: swap its payer and payee.")

    @property
    def is_kittys(self) -> bool:
        return KITTY in (self.payer, self.payee)


@dataclass(frozen=True)
class Transfer:
    """Money that should change hands, and how much of it already has."""

    payer: str
    payee: str
    cents: int
    paid_cents: int = 0

    @property
    def remaining_cents(self) -> int:
        return self.cents - self.paid_cents


@dataclass(frozen=True)
class Account:
    """How one person's amount comes about. A positive amount is owed to them."""

    points: int
    points_cents: int
    evening_out_cents: int
    """The change from subtracting each row's mean payout, which makes the row sum to zero."""
    cap_cents: int
    costs_paid_cents: int
    costs_share_cents: int
    """Positive, and the only term that the balance subtracts."""
    rounding_cents: int
    balance_cents: int
    """The balance with other people. With a kitty, it leaves out the result at cards."""
    sent_cents: int
    received_cents: int
    remaining_cents: int
    """The balance, plus what they have sent, less what they have received.

    A household's whole amount is in the account of its first person.
    """
    kitty_cents: int = 0
    """What they lose to the kitty."""
    kitty_paid_cents: int = 0
    """What they have put into it, less what it has given back."""

    @property
    def cards_cents(self) -> int:
        return self.points_cents + self.evening_out_cents + self.cap_cents

    @property
    def own_cents(self) -> int:
        """What remains to settle with other people, before a household's amounts are added up."""
        return self.balance_cents + self.sent_cents - self.received_cents

    @property
    def net_cents(self) -> int:
        """What they win or lose in all."""
        return self.balance_cents - self.kitty_cents


@dataclass(frozen=True)
class Settlement:
    """Each person's account, in seat order, and the transfers that settle them."""

    accounts: Mapping[str, Account]
    transfers: tuple[Transfer, ...]
    kitty_transfers: tuple[Transfer, ...] = ()
    shares: tuple[Mapping[str, int], ...] = ()
    """For each cost, who carries how much of it."""

    @property
    def unpaid(self) -> list[Transfer]:
        """What is still to pay, between people and then with the kitty."""
        return [each for each in (*self.transfers, *self.kitty_transfers) if each.remaining_cents]
