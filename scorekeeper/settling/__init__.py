"""Turns points into money, and money into the fewest transfers. All amounts are integer cents."""

from .amounts import AmountError, format_amount, parse_amount, unit_of
from .balances import settle
from .plan import plan_transfers
from .prizes import share_pot
from .records import KITTY, Account, Cost, Payment, Round, Settlement, Terms, Transfer
from .shares import last_places, share_cost
