"""What a club stores. Only `clubs.services` and `clubs.results` write to these tables."""

from .club import Club, ImportAnswers, Kind, Member, Status
from .evenings import COVERED, NEVER_SUMMARISED, ORDER_PLAYED, ClubEvening, Draw, Seat, link_digest
from .league import Bonus, Joker, Season
from .tab import PaymentDetailsChange, Share, TabCost, TabPayment
