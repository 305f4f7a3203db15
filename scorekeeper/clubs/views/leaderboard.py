"""A club's front page: the tables in play, and the leaderboard."""

from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.scoring import VARIANTS

from ..access import ClubVisit, club_view
from ..models import Club, Season
from ..results.leaderboards import (
    ALL_GAMES,
    FAMILIES,
    Order,
    leaderboards,
    results_in,
    variants_in,
    years_played,
)
from .evenings import listed, recent_first
from .pages import page

ALL_TIME = "all"
MOST_OPEN_TABLES = 12


def _periods(club: Club, years: list[int]) -> dict[str, Season]:
    """Named seasons, then each calendar year with an evening, then all time."""
    periods = {f"season-{season.pk}": season for season in club.seasons.all()}
    spans = {str(y): (str(y), date(y, 1, 1), date(y, 12, 31)) for y in years}
    spans[ALL_TIME] = (_("All time"), date.min, date.max)
    for key, (name, starts_on, ends_on) in spans.items():
        periods[key] = Season(
            name=name, starts_on=starts_on, ends_on=ends_on, min_hands=club.min_hands
        )
    return periods


def _games(played: set[str]) -> dict[str, str]:
    """The games played. A family is offered where it joins several of them."""
    games = {ALL_GAMES: _("All games")}
    games |= {key: _family_name(key) for key in FAMILIES if len(played & variants_in(key)) > 1}
    return games | {key: variant.name for key, variant in VARIANTS.items() if key in played}


def _family_name(selection: str) -> str:
    return _("%(family)s payouts") % {"family": _(FAMILIES[selection].name)}


def _orders(season: Season) -> dict[str, str]:
    orders: dict[str, str] = {Order.PLACES: _("Place points")} if season.is_league else {}
    return orders | {
        Order.TOTAL: _("Total"),
        Order.PER_HAND: _("Points per hand"),
        Order.EVENINGS_WON: _("Evenings won"),
        Order.RATING: _("Skill rating"),
    }


@club_view("GET")
def leaderboard(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    club, today = visit.club, timezone.localdate()
    years = years_played(club)
    periods = _periods(club, years)
    if (period := request.GET.get("period", "")) not in periods:
        running = (key for key, s in periods.items() if s.pk and s.starts_on <= today <= s.ends_on)
        period = next(running, ALL_TIME)
    season = periods[period]
    results = results_in(club, season)
    games, orders = _games({result.variant for result in results}), _orders(season)
    if (game := request.GET.get("game", "")) not in games:
        game = ALL_GAMES
    if (order := request.GET.get("order", "")) not in orders:
        order = next(iter(orders))

    boards = leaderboards(club, results, season, game, Order(order))
    tonight = recent_first(club).filter(
        played_on__gte=today - timedelta(days=1), session__ended_at=None
    )
    return page(
        request,
        visit,
        "leaderboard",
        open_tables=listed(visit, tonight[:MOST_OPEN_TABLES]),
        boards=[(_family_name(b.selection) if len(boards) > 1 else "", b.rows) for b in boards],
        season=season,
        period=period,
        periods=periods.items(),
        game=game,
        games=games.items(),
        order=order,
        order_name=orders[order],
        orders=orders.items(),
        has_results=bool(years),
    )
