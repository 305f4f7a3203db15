"""What a session stores. Only `play.services` writes to these tables."""

from .hands import Contract, Hand, Kind, Outcome
from .money import Cost, Payment
from .sessions import Change, Ending, Player, SavedPreset, Session, new_uid
