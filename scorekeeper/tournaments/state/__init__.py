"""A tournament as it stands, in plain values without links. Every screen is drawn from this."""

from .reading import read_state, state_of
from .values import Line, Person, Phase, RoundState, State, TableState
