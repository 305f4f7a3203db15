"""Founding a club, its settings and house rules, its links, and deleting it."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import creates, posted, see_other, submit, whole_number
from scorekeeper.common.idempotency import form_key
from scorekeeper.common.links import replaces_keeper_link
from scorekeeper.common.names import split_names
from scorekeeper.common.terms import usual_terms
from scorekeeper.common.times import zone_of
from scorekeeper.play.forms.rules_editor import RulesEditor
from scorekeeper.play.views.editor import editor_page
from scorekeeper.scoring import VARIANTS

from .. import services
from ..access import ClubVisit, club_url, club_view
from ..forms.club import ClubSettingsForm, NewClubForm
from ..tab import tabs_of
from .pages import page


@creates
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    usual = services.Defaults("", terms=usual_terms(), time_zone=zone_of(request))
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
    variant = VARIANTS.get(request.POST.get("variant") or request.GET.get("variant", ""), club.game)
    return RulesEditor(request, variant, club.rules if variant is club.game else {})


def _rules_page(
    visit: ClubVisit, editor: RulesEditor, status: int = 200, error: str = "", notice: str = ""
) -> HttpResponse:
    query = f"?variant={editor.variant.key}"
    urls = visit.page_url("clubs:rules") + query, visit.page_url("clubs:save_preset") + query
    seen = (not error and editor.request.POST.get("seen")) or visit.club.settings_version
    context = {"visit": visit, "seen": seen, "error": error, "variants": VARIANTS.values()}
    return editor_page(editor, "clubs/rules.html", urls, context | {"notice": notice}, status)


@club_view("GET", "POST", keeper=True)
def rules(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    editor = _editor(request, visit)
    if request.method != "POST" or editor.is_being_used:
        return _rules_page(visit, editor)
    if editor.was_posted_for_another_game:
        notice = _("These are the rules of %(variant)s. Check them, then save.")
        return _rules_page(visit, editor, notice=notice % {"variant": editor.variant.name})
    if not editor.form.is_valid():
        return _rules_page(visit, editor, 422)
    current = services.defaults_of(visit.club)
    chosen = replace(current, variant=editor.variant.key, rules=editor.form.choices)
    try:
        services.change_defaults(visit.club, chosen, whole_number(request.POST.get("seen")))
    except Refused as refusal:
        return _rules_page(visit, editor, refusal.status, refusal.message)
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
        keeper = replaces_keeper_link(request)
        club = services.replace_link(visit.club, keeper=keeper)
        return see_other(reverse("clubs:share", args=[club.keeper_link]))
    return page(request, visit, "share", **visit.sharing(request))


@club_view("GET", "POST", keeper=True)
def delete(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    if request.method == "POST":
        services.delete_club(visit.club)
        return see_other(reverse("home"))
    tabs = [tab for tab in tabs_of(visit.club) if tab.all_debts or tab.kitty.held_cents]
    return page(request, visit, "delete", tabs=tabs)
