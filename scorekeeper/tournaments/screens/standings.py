"""The standings as they are listed."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.formats import money, signed
from scorekeeper.common.numbers import score
from scorekeeper.ranking import Ranked

from ..models import Tournament
from ..money import prizes_in_kind, prizes_of
from ..state import Person, State


class Row(NamedTuple):
    """`figure` is the score or, for a finalist, the points in the final."""

    who: int
    place: int | None
    name: str
    figure: str
    prize: str
    is_last_through: bool
    ranked: Ranked
    person: Person
    heading: str = ""

    @property
    def parts(self) -> str:
        """How the figure was worked out."""
        person, row, parts = self.person, self.ranked, []
        if len(person.players) > 1 and not person.is_named_after_players:
            parts.append(", ".join(person.players))
        elif row.is_finalist:
            parts.append(_("qualified with %(score)s") % {"score": score(row.score)})
        elif any(row.rounds):
            if len(row.rounds) > 1 or person.penalty:
                each_round = " + ".join(score(each.points) if each else "0" for each in row.rounds)
                parts.append(_("%(score)s for places") % {"score": each_round})
            points = row.tally.points
            text = ngettext(
                "%(points)s point at the table", "%(points)s points at the table", abs(points)
            )
            parts.append(text % {"points": signed(points)})
        if person.penalty and not row.is_finalist:
            parts.insert(1, _("%(points)s penalty") % {"points": score(-person.penalty)})
        if person.has_withdrawn:
            parts.append(_("never came") if person.never_came else _("withdrawn"))
        return " · ".join(parts)


def _last_through(state: State) -> int | None:
    """The qualifying line is drawn below this person."""
    if finalists := [row.who for row in state.standings if row.is_finalist]:
        return finalists[-1]
    if state.has_ended or not state.final_size:
        return None
    present = set(state.present_for(len(state.stages)))
    ranked = [row.who for row in state.standings if row.who in present and any(row.rounds)]
    return ranked[state.final_size - 1] if len(ranked) >= state.final_size else None


def row_of(tournament: Tournament, state: State, who: int) -> Row:
    return _rows(tournament, state, [row for row in state.standings if row.who == who])[0]


def rows_of(tournament: Tournament, state: State) -> list[Row]:
    """Once there is a final, the figures are of two kinds, and each kind has a heading."""
    rows = _rows(tournament, state, state.standings)
    if count := sum(row.is_finalist for row in state.standings):
        rows[0] = rows[0]._replace(heading=_("The final, and its points"))
        others = _("The others, and their score in the rounds")
        rows[count : count + 1] = [row._replace(heading=others) for row in rows[count : count + 1]]
    return rows


def _prizes(tournament: Tournament, state: State) -> dict[int, str]:
    won = {
        who: [money(cents, tournament.currency)]
        for who, cents in prizes_of(tournament, state).items()
    }
    for who, (texts, sharers) in prizes_in_kind(tournament, state).items():
        text = " + ".join(dict.fromkeys(texts))
        is_one_each = len(texts) == sharers and len(set(texts)) == 1
        shared = _("%(prize)s, shared") % {"prize": " + ".join(texts)}
        won.setdefault(who, []).append(text if is_one_each else shared)
    return {who: " + ".join(parts) for who, parts in won.items()}


def _rows(tournament: Tournament, state: State, wanted: Sequence[Ranked]) -> list[Row]:
    prizes, last_through = _prizes(tournament, state), _last_through(state)
    final = state.final.tables[0].tallies if state.final else {}
    rows = []
    for row in wanted:
        figure = score(row.score)
        if row.is_finalist:
            figure = signed(final[row.who].points if row.who in final else 0)
        rows.append(
            Row(
                who=row.who,
                place=row.place if row.is_ranked else None,
                name=state.people[row.who].name,
                figure=figure,
                ranked=row,
                person=state.people[row.who],
                prize=prizes.get(row.who, ""),
                is_last_through=row.who == last_through and row is not state.standings[-1],
            )
        )
    return rows
