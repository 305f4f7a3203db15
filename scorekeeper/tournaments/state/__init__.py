"""A tournament as it stands, in plain values without links. Every screen is drawn from this."""

from .latest import state_of
from .reading import read_state
from .values import Line, Person, Phase, RoundState, State, TableState

__all__ = ["Line", "Person", "Phase", "RoundState", "State", "TableState", "read_state", "state_of"]
