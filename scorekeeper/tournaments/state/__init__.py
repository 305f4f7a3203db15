"""A tournament as it stands, in plain values without links. Every screen is drawn from this."""

from .matches import GroupState, MatchRow, MatchState
from .people import Person
from .reading import read_state, state_of
from .values import Line, Phase, RoundState, State, TableState
