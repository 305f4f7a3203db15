"""Creating a tournament, its settings and house rules, its links, and deleting it."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import creates, posted, see_other, submit, whole_number
from scorekeeper.common.idempotency import UNGUARDED, form_key
from scorekeeper.common.links import replaces_keeper_link
from scorekeeper.common.names import split_names
from scorekeeper.common.terms import usual_terms
from scorekeeper.common.times import zone_of
from scorekeeper.play.forms.rules_editor import RulesEditor
from scorekeeper.play.views.editor import editor_page

from ..access import TournamentVisit, tournament_url, tournament_view
from ..forms.setup import CALLING_GAMES, NewTournamentForm, SettingsForm
from ..services import setup as services
from ..services.setup import Setup, setup_of
from .pages import page


@creates
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    usual = Setup(currency=usual_terms().currency, time_zone=zone_of(request))
    form = NewTournamentForm(posted(request), usual)

    def save() -> str:
        names = split_names(form.cleaned_data["entrants"])
        tournament = services.create_tournament(form.setup, names, form_key(request))
        return tournament_url(tournament.keeper_link)

    def show(status: int) -> HttpResponse:
        return render(request, "tournaments/new.html", {"form": form}, status=status)

    return submit(form, save, show)


def _change(request: HttpRequest, visit: TournamentVisit, setup: Setup) -> str:
    seen = whole_number(request.POST.get("seen"))
    services.change_setup(visit.tournament, UNGUARDED, setup, seen)
    return visit.url


@tournament_view("GET", "POST", keeper=True)
def settings(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    form = SettingsForm(posted(request), setup_of(visit.tournament))
    return submit(
        form,
        lambda: _change(request, visit, form.setup),
        lambda status: page(request, visit, "settings", status, form=form),
    )


def _editor(request: HttpRequest, visit: TournamentVisit) -> RulesEditor:
    tournament, key = visit.tournament, request.POST.get("variant") or request.GET.get("variant")
    game = next((game for game in CALLING_GAMES if game.key == key), tournament.game)
    return RulesEditor(request, game, tournament.rules if game is tournament.game else {})


def _rules_page(
    visit: TournamentVisit,
    editor: RulesEditor,
    status: int = 200,
    error: str = "",
    notice: str = "",
) -> HttpResponse:
    query = f"?variant={editor.variant.key}"
    preview, preset = (visit.page_url(f"tournaments:{to}") for to in ("rules", "save_preset"))
    seen = (not error and editor.request.POST.get("seen")) or visit.tournament.settings_version
    games = [visit.tournament.game] if visit.state.started else CALLING_GAMES
    context = {"visit": visit, "seen": seen, "error": error, "notice": notice, "variants": games}
    urls = preview + query, preset + query
    return editor_page(editor, "tournaments/rules.html", urls, context, status)


@tournament_view("GET", "POST", keeper=True)
def rules(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    editor, tournament = _editor(request, visit), visit.tournament
    if request.method != "POST" or editor.is_being_used:
        return _rules_page(visit, editor)
    if editor.was_posted_for_another_game:
        notice = _("These are the rules of %(variant)s. Check them, then save.")
        return _rules_page(visit, editor, notice=notice % {"variant": editor.variant.name})
    if not editor.form.is_valid():
        return _rules_page(visit, editor, 422)
    chosen = replace(setup_of(tournament), variant=editor.variant.key, rules=editor.form.choices)
    is_tables_worth = tournament.final == tournament.table_size.in_hand
    if editor.variant is not tournament.game and (
        is_tables_worth or tournament.final not in (0, *editor.variant.people)
    ):
        chosen = replace(chosen, final=None)
    try:
        return see_other(_change(request, visit, chosen))
    except Refused as refusal:
        return _rules_page(visit, editor, refusal.status, refusal.message)


@creates
@tournament_view("POST")
def save_preset(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    editor = _editor(request, visit)
    editor.save_preset()
    return _rules_page(visit, editor)


@tournament_view("GET", "POST")
def share(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    if request.method == "POST":
        keeper = replaces_keeper_link(request)
        fresh = services.replace_link(visit.tournament, UNGUARDED, keeper=keeper)
        return see_other(reverse("tournaments:share", args=[fresh.keeper_link]))
    return page(request, visit, "share", **visit.sharing(request))


@tournament_view("GET", "POST", keeper=True)
def delete(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    if request.method == "POST":
        services.delete_tournament(visit.tournament)
        return see_other(reverse("home"))
    return page(request, visit, "delete")
