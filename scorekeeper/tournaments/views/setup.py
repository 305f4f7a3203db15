"""Creating a tournament, its settings and house rules, its links, and deleting it."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from scorekeeper.common import links
from scorekeeper.common.http import creates, posted, submit
from scorekeeper.common.idempotency import UNGUARDED, form_key, guard_of
from scorekeeper.common.terms import usual_terms
from scorekeeper.common.times import zone_of
from scorekeeper.play.views.editor import usual_game_page
from scorekeeper.scoring import VARIANTS, Variant

from ..access import TournamentVisit, tournament_url, tournament_view
from ..forms.setup import NewTournamentForm, SettingsForm
from ..services import setup as services
from ..services.setup import Setup, setup_of


@creates
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    usual = Setup(currency=usual_terms().currency, time_zone=zone_of(request))
    form = NewTournamentForm(posted(request), usual)

    def save() -> str:
        tournament = services.create_tournament(form.setup, form.named, form_key(request))
        return tournament_url(tournament.keeper_link)

    def show(status: int) -> HttpResponse:
        return render(request, "tournaments/new.html", {"form": form}, status=status)

    return submit(form, save, show)


def _change(request: HttpRequest, visit: TournamentVisit, setup: Setup) -> str:
    services.change_setup(visit.tournament, UNGUARDED, setup, guard_of(request).seen)
    return visit.url


@tournament_view("GET", "POST", keeper=True)
def settings(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    form = SettingsForm(posted(request), setup_of(visit.tournament))
    return visit.form_page(request, "settings", form, lambda: _change(request, visit, form.setup))


def _games(visit: TournamentVisit) -> list[Variant]:
    game = visit.tournament.game
    alike = [each for each in VARIANTS.values() if each.is_calling == game.is_calling]
    return [game] if visit.state.started else alike


@tournament_view("GET", "POST", keeper=True)
def rules(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    def save(game: Variant, choices: dict[str, Any]) -> None:
        old = visit.tournament
        chosen = replace(setup_of(old), variant=game.key, rules=choices)
        is_one_full_table = old.final == old.table_size.in_hand
        if game is not old.game and (is_one_full_table or old.final not in (0, *game.people)):
            chosen = replace(chosen, final=None)
        _change(request, visit, chosen)

    return usual_game_page(request, visit, _games(visit), save)


@creates
@tournament_view("POST")
def save_preset(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    return usual_game_page(request, visit, _games(visit))


share = tournament_view("GET", "POST")(links.share)
delete = tournament_view("GET", "POST", keeper=True)(links.delete)
