"""Keeping a club's stored ratings equal to rating all its evenings in the order played."""

from collections.abc import Iterable
from dataclasses import astuple
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from ..models import ORDER_PLAYED, Club, ClubEvening
from .rating import Contest, Rating, rate

EVENINGS_AT_ONCE = 25
# With fewer of a player's hands, the order is mostly luck. See docs/reference/ratings.md.
HANDS_TO_SHOW = 100


def contests_as_json(contests: Iterable[Contest]) -> list[list[Any]]:
    return [[list(c.winners), list(c.losers), c.caller, c.draw] for c in contests]


def rating_of(club: Club, member_id: int) -> Rating | None:
    """The member's rating, or None until they have played `HANDS_TO_SHOW` hands."""
    rating = Rating(*club.ratings.get(str(member_id), ()))
    return rating if rating.hands >= HANDS_TO_SHOW else None


def has_ratings(club: Club) -> bool:
    return any(rating_of(club, int(key)) for key in club.ratings if int(key) >= 0)


def unrate_from(club: Club, first: ClubEvening) -> None:
    """Resets a locked club's ratings to what they were before `first` was played.

    Only `first` and later evenings are then rated again, so a new hand is cheap in an old club.
    """
    later = first.and_later().filter(is_rated=True)
    stored = dict(club.ratings)
    for before in later.order_by(*ORDER_PLAYED).reverse().values_list("ratings_before", flat=True):
        stored.update(before)
    later.update(is_rated=False)
    club.ratings = {key: values for key, values in stored.items() if values}
    club.save(update_fields=["ratings"])


def unrated(club: Club) -> QuerySet[ClubEvening]:
    return club.evenings.filter(is_rated=False)


def rate_some(club: Club) -> bool:
    """Rate the next few evenings, and say whether there were any.

    It computes without a lock, and discards the result if its input has changed meanwhile.
    """
    clubs = Club.objects.filter(pk=club.pk).values_list("ratings", flat=True)
    due = unrated(club).order_by(*ORDER_PLAYED).values_list("pk", "contests")[:EVENINGS_AT_ONCE]
    start, evenings = clubs.first(), list(due)
    if start is None or not evenings:
        return False
    ratings = {int(key): Rating(*values) for key, values in start.items()}
    befores = {pk: _rate_evening(contests, ratings) for pk, contests in evenings}
    with transaction.atomic():
        if clubs.select_for_update().first() == start and list(due.all()) == evenings:
            for pk, before in befores.items():
                ClubEvening.objects.filter(pk=pk).update(ratings_before=before, is_rated=True)
            stored = {str(key): astuple(rating) for key, rating in ratings.items()}
            Club.objects.filter(pk=club.pk).update(ratings=stored)
    return True


def _rate_evening(stored: list[list[Any]], ratings: dict[int, Rating]) -> dict[str, Any]:
    """Updates `ratings`, and returns the previous value of each one that changed."""
    contests = [Contest(tuple(won), tuple(lost), *rest) for won, lost, *rest in stored]
    advantages = {key for key in ratings if key < 0}
    involved = advantages.union(*(contest.winners + contest.losers for contest in contests))
    after = rate(contests, {key: ratings[key] for key in involved if key in ratings})
    before = {str(key): astuple(ratings[key]) if key in ratings else None for key in after}
    ratings |= after
    return before
