"""Founding a club, its settings and house rules, its links, and deleting it."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from scorekeeper.play.access import creates
from scorekeeper.play.errors import Refused
from scorekeeper.play.forms.settings import usual_currency
from scorekeeper.play.names import split_names
from scorekeeper.play.replies import form_key, see_other, status_of, whole_number
from scorekeeper.play.rules_editor import RulesEditor
from scorekeeper.play.views.sharing import links_context
from scorekeeper.play.views.start import zone_of
from scorekeeper.scoring import VARIANTS

from .. import services
from ..access import ClubVisit, club_url, club_view
from ..forms import ClubSettingsForm, NewClubForm
from ..tab import tabs_of
from .pages import page, posted, submit


@creates
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    usual = services.Defaults("", currency=usual_currency(), time_zone=zone_of(request))
    form = NewClubForm(posted(request), usual)

    def save() -> str:
        names = split_names(form.cleaned_data["names"])
        return club_url(services.create_club(form.defaults, names, form_key(request)).keeper_link)

    return submit(
        form, save, lambda status: render(request, "clubs/new.html", {"form": form}, status=status)
    )


@club_view("GET", "POST", keeper=True)
def settings(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    form = ClubSettingsForm(posted(request), visit.club)

    def save() -> str:
        services.change_defaults(visit.club, form.defaults, whole_number(request.POST.get("seen")))
        return visit.url

    return submit(form, save, lambda status: page(request, visit, "settings", status, form=form))


def _editor(request: HttpRequest, visit: ClubVisit) -> RulesEditor:
    club = visit.club
    variant = VARIANTS.get(request.GET.get("variant", ""), club.game)
    return RulesEditor(request, variant, club.rules if variant is club.game else {})


def _rules_page(
    visit: ClubVisit, editor: RulesEditor, status: int = 200, error: str = ""
) -> HttpResponse:
    query = f"?variant={editor.variant.key}"
    context = editor.context(f"{visit.url}rules/{query}", f"{visit.url}rules/preset/{query}")
    seen = None if error else editor.request.POST.get("seen")
    context |= {"seen": seen or visit.club.settings_version, "variants": VARIANTS.values()}
    return editor.keep_owner(page(editor.request, visit, "rules", status, error=error, **context))


@club_view("GET", "POST", keeper=True)
def rules(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    editor = _editor(request, visit)
    if request.method != "POST" or editor.is_being_used:
        return _rules_page(visit, editor)
    if not editor.form.is_valid():
        return _rules_page(visit, editor, 422)
    current = services.defaults_of(visit.club)
    chosen = replace(current, variant=editor.variant.key, rules=editor.form.choices)
    try:
        services.change_defaults(visit.club, chosen, whole_number(request.POST.get("seen")))
    except Refused as refusal:
        return _rules_page(visit, editor, status_of(refusal), refusal.message)
    return see_other(visit.url)


@creates
@club_view("POST")
def save_preset(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    editor = _editor(request, visit)
    editor.save_preset()
    return _rules_page(visit, editor)


@club_view("GET", "POST")
def share(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    if request.method == "POST":
        which = request.POST.get("replace")
        if which not in ("keeper", "watch"):
            raise Refused("which_link", _("Choose the link to replace."))
        club = services.replace_link(visit.club, keeper=which == "keeper")
        return see_other(f"{club_url(club.keeper_link)}share/")
    keeper_path = visit.url if visit.is_keeper else ""
    context = links_context(request, club_url(visit.club.watch_link), keeper_path)
    return page(request, visit, "share", **context)


@club_view("GET", "POST", keeper=True)
def delete(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    if request.method == "POST":
        services.delete_club(visit.club)
        return see_other("/")
    return page(request, visit, "delete", tabs=[tab for tab in tabs_of(visit.club) if tab.debts])
