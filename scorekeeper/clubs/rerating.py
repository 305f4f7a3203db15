"""Keeping a club's stored ratings equal to rating all its evenings in the order played."""

from collections.abc import Iterable
from dataclasses import astuple
from typing import Any

from django.db.models import Q

from .models import ORDER_PLAYED, Club, ClubEvening
from .rating import Contest, Rating, rate


def contests_as_json(contests: Iterable[Contest]) -> list[list[Any]]:
    return [[list(c.winners), list(c.losers), c.caller, c.draw] for c in contests]


def rating_of(club: Club, member_id: int) -> Rating | None:
    stored = club.ratings.get(str(member_id))
    return Rating(*stored) if stored else None


def rerate_from(club: Club, first: ClubEvening) -> None:
    """Wind the ratings back to the eve of `first`, then rate it and every later evening again.

    A hand added tonight so costs tonight's hands, however long the club's past.
    """
    same_day = Q(started_at__gt=first.started_at) | Q(started_at=first.started_at, pk__gte=first.pk)
    later = club.evenings.filter(played_on__gte=first.played_on)
    evenings = list(
        later.filter(Q(played_on__gt=first.played_on) | same_day).order_by(*ORDER_PLAYED)
    )
    stored = dict(club.ratings)
    for evening in reversed(evenings):
        stored.update(evening.ratings_before)
    ratings = {int(key): Rating(*values) for key, values in stored.items() if values}
    edges = {key for key in ratings if key < 0}

    for evening in evenings:
        contests = [
            Contest(tuple(won), tuple(lost), *rest) for won, lost, *rest in evening.contests
        ]
        involved = edges.union(*(contest.winners + contest.losers for contest in contests))
        after = rate(contests, {key: ratings[key] for key in involved if key in ratings})
        before = {str(key): astuple(ratings[key]) if key in ratings else None for key in after}
        ClubEvening.objects.filter(pk=evening.pk).update(ratings_before=before)
        ratings |= after
        edges |= {key for key in after if key < 0}
    club.ratings = {str(key): list(astuple(rating)) for key, rating in ratings.items()}
    club.save(update_fields=["ratings"])
