"""Starting a session from the new-evening screen."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import creates, see_other, wants_json
from scorekeeper.common.idempotency import form_key
from scorekeeper.common.models import new_link
from scorekeeper.common.name_lists import read_names, split_at_spaces
from scorekeeper.common.short_names import short_names

from .. import limits, services
from ..access import session_url
from ..board.recent_sessions import RecentPlayers
from ..forms.doubtful_names import readings_of
from ..forms.rules import RulesForm
from ..forms.rules_editor import RulesEditor
from ..forms.setup import Setup
from ..games import all_games
from ..ledger import groups
from ..phone_copy import tables_of
from ..wording.rules import TIES, game_in_short, match_length
from .editor import editor_page


def _page(setup: Setup, status: int = 200, notice: str = "", **extra: Any) -> HttpResponse:
    request, rules = setup.request, setup.editor.form
    context = {
        "setup": setup,
        "form": setup.form,
        "notice": notice,
        "key": request.POST.get("key") or new_link(),
        "games": [(game, game_in_short(game.rules)) for game in all_games().values()],
        "ties": TIES,
        "note": _note(rules),
        "offered": partial(_names_on_offer, setup),
        "shows_games": setup.editor.is_being_used or bool(rules.errors),
    }
    urls = reverse("play:new_preview"), reverse("play:save_preset")
    return editor_page(setup.editor, "play/new.html", urls, context | extra, status)


def _note(form: RulesForm) -> str:
    """What the game's line says about its rules. start/game.js keeps it up to date."""
    if form.variant.is_calling:
        return str(TIES.get(form.data.get("tie", ""), "")) if form.can_tie else ""
    if not form.is_valid():
        return ""
    parts = match_length(form.choices["games_to_win"]), game_in_short(form.choices)
    return " · ".join(filter(None, parts))


def _names_on_offer(setup: Setup) -> list[tuple[str, str]]:
    """This phone's recent players, each with a short name."""
    names = setup.recent.names
    chosen = setup.recent.short_names(names)
    return list(zip(names, short_names(names, [chosen.get(n, "") for n in names]), strict=True))


@creates
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    setup = Setup(request)
    if request.method != "POST" or setup.editor.is_being_used:
        return _page(setup)
    if setup.editor.was_posted_for_another_game:
        notice = _("These are the rules of %(variant)s. Check them, then start.")
        return _page(setup, notice=notice % {"variant": setup.game.name}, shows_games=True)
    if count := setup.split_names_at_spaces():
        notice = ngettext(
            "That looks like %(count)d name. Check it, then start.",
            "That looks like %(count)d names. Check them, then start.",
            count,
        )
        return _page(setup, notice=notice % {"count": count})
    if not (setup.form.is_valid() and setup.editor.form.is_valid()):
        return _page(setup, 422)
    readings = readings_of(setup.players, setup.recent.names, setup.variant)
    if readings and not setup.names_meant:
        return _page(setup, readings=readings)
    try:
        session = services.store_session(setup.session_data(), form_key(request))
    except Refused as refusal:
        if refusal.field != "players":
            setup.form.refuse(refusal)
            return _page(setup, 422)
        setup.names_error = refusal.message
        return _page(setup, 422, fitting=setup.fitting_games)
    groups().after_start(request, session)
    return see_other(session_url(session.keeper_link))


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """Renders the screen again. For JSON, only splits the typed names."""
    if not wants_json(request):
        return _page(Setup(request))
    found = read_names(request.POST.get("names", ""))
    rows = {name: split_at_spaces(name) for name in found.names}
    parted = {name: people for name, people in rows.items() if 0 < len(people) <= limits.PLAYERS}
    return JsonResponse({"names": found.names, "leftOut": found.left_out, "parted": parted})


@creates
@require_POST
def save_preset(request: HttpRequest) -> HttpResponse:
    setup = Setup(request)
    setup.editor.save_preset()
    return _page(setup, shows_games=True)


def _game_for_phone(editor: RulesEditor) -> dict[str, Any]:
    game, variant = editor.game, editor.variant
    presets = [
        {"key": key, "name": each.name, "tables": tables_of(variant, editor.rules_of(each.choices))}
        for key, each in editor.presets.items()
    ]
    return {
        "key": game.key,
        "name": game.name,
        "title": game.title(),
        "in_short": game_in_short(game.rules) if game.named else "",
        "people": game.people,
        "ending": game.ending,
        "presets": presets,
    }


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    """All that this phone needs to start any game without a signal."""
    recent = RecentPlayers(request)
    editors = (
        RulesEditor(request, game.variant, {}, game, recent.rules_for(game))
        for game in all_games().values()
    )
    return JsonResponse(
        {
            "games": list(map(_game_for_phone, editors)),
            "shortNames": recent.short_names(recent.names),
        }
    )
