"""The running tab: what finished evenings left unpaid, less the payments made on the tab."""

from .debts import Debt, Kitty, Tab, has_money, row_of, tabs_of
