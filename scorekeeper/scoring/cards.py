"""The Italian deck and what its cards are worth."""

from dataclasses import dataclass
from enum import StrEnum

DEAL_POINTS = 120
HALF = 60
UNRAISED = 61


class Suit(StrEnum):
    DENARI = "denari"
    COPPE = "coppe"
    SPADE = "spade"
    BASTONI = "bastoni"


class Rank(StrEnum):
    """From the highest card to the lowest."""

    ASSO = "asso"
    TRE = "tre"
    RE = "re"
    CAVALLO = "cavallo"
    FANTE = "fante"
    SETTE = "sette"
    SEI = "sei"
    CINQUE = "cinque"
    QUATTRO = "quattro"
    DUE = "due"


CARD_POINTS = {Rank.ASSO: 11, Rank.TRE: 10, Rank.RE: 4, Rank.CAVALLO: 3, Rank.FANTE: 2}

# The cheapest scoring card is worth 2, so a pile cannot hold or lack a single point.
IMPOSSIBLE_PILES = (1, 119)


@dataclass(frozen=True)
class Card:
    """A called card. In the "al buio" auction, the suit is unknown until after the first trick."""

    rank: Rank
    suit: Suit | None = None
