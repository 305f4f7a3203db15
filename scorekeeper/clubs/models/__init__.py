"""What a club stores. Only `clubs.services` and `clubs.results` write to these tables."""

from .club import Club, Member, Status
from .evenings import NEVER_SUMMARISED, ORDER_PLAYED, ClubEvening, Draw, Seat
from .league import Bonus, Joker, Season
from .tab import TabPayment
