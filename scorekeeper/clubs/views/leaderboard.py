"""A club's front page: the tables in play, and the leaderboard."""

from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.scoring import VARIANTS

from ..access import ClubVisit, club_view
from ..boards import FAMILIES, Order, leaderboards
from ..models import Club, Season
from ..refresh import sums_of
from ..tallies import ALL_GAMES, CLUB, YEAR, Sums, family_selection
from .evenings import listed, recent_first
from .pages import page

ALL_TIME = "all"
MOST_OPEN_TABLES = 12


def _periods(club: Club, all_time: Sums) -> dict[str, Season]:
    """Named seasons, then each calendar year with an evening, then all time."""
    periods = {f"season-{season.pk}": season for season in club.seasons.all()}
    counted = all_time.get(ALL_GAMES, {}).get(CLUB, {})
    years = [int(key.removeprefix(YEAR)) for key in counted if key.startswith(YEAR)]
    spans = {str(y): (str(y), date(y, 1, 1), date(y, 12, 31)) for y in sorted(years, reverse=True)}
    spans[ALL_TIME] = (_("All time"), date.min, date.max)
    for key, (name, starts_on, ends_on) in spans.items():
        periods[key] = Season(
            name=name, starts_on=starts_on, ends_on=ends_on, min_hands=club.min_hands
        )
    return periods


def _games(sums: Sums) -> dict[str, str]:
    """The games played. A family is offered where it joins several of them."""
    played = [variant for variant in VARIANTS.values() if variant.key in sums]
    families = [family_selection(variant.key) for variant in played]
    games = {ALL_GAMES: _("All games")}
    games |= {key: _family_name(key) for key in FAMILIES if families.count(key) > 1}
    return games | {variant.key: variant.name for variant in played}


def _family_name(selection: str) -> str:
    return _("%(family)s payouts") % {"family": _(FAMILIES[selection].name)}


def _orders(season: Season) -> dict[str, str]:
    orders: dict[str, str] = {Order.PLACES: _("Place points")} if season.ranks_by_place else {}
    return orders | {
        Order.TOTAL: _("Total"),
        Order.PER_HAND: _("Points per hand"),
        Order.EVENINGS_WON: _("Evenings won"),
        Order.RATING: _("Skill rating"),
    }


@club_view("GET")
def leaderboard(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    club, today = visit.club, timezone.localdate()
    all_time = sums_of(club)
    periods = _periods(club, all_time)
    if (period := request.GET.get("period", "")) not in periods:
        running = (key for key, s in periods.items() if s.pk and s.starts_on <= today <= s.ends_on)
        period = next(running, ALL_TIME)
    season = periods[period]
    sums = all_time if period == ALL_TIME else sums_of(club, season.starts_on, season.ends_on)
    games, orders = _games(sums), _orders(season)
    if (game := request.GET.get("game", "")) not in games:
        game = ALL_GAMES
    if (order := request.GET.get("order", "")) not in orders:
        order = next(iter(orders))

    boards = leaderboards(club, sums, season, game, Order(order))
    tonight = recent_first(club).filter(
        played_on__gte=today - timedelta(days=1), session__ended_at=None
    )
    return page(
        request,
        visit,
        "leaderboard",
        open_tables=listed(visit, tonight[:MOST_OPEN_TABLES]),
        boards=[(_family_name(b.selection) if len(boards) > 1 else "", b.lines) for b in boards],
        season=season,
        period=period,
        periods=periods.items(),
        game=game,
        games=games.items(),
        order=order,
        order_name=orders[order],
        orders=orders.items(),
        has_results=bool(all_time),
    )
