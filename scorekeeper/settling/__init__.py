"""Turns points into money, and money into the fewest transfers. All amounts are integer cents."""

from .amounts import AmountError, format_amount, parse_amount
from .balances import settle, share_cost
from .plan import plan_transfers
from .records import Account, Cost, Payment, Round, Settlement, Terms, Transfer
from .transfers import fewest_transfers

__all__ = [
    "Account",
    "AmountError",
    "Cost",
    "Payment",
    "Round",
    "Settlement",
    "Terms",
    "Transfer",
    "fewest_transfers",
    "format_amount",
    "parse_amount",
    "plan_transfers",
    "settle",
    "share_cost",
]
