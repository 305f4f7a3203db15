from django.urls import include, path

from .views import (
    board,
    carrying,
    entering,
    hands,
    history,
    house_rules,
    money,
    overlap,
    players,
    recap,
    settings,
    sharing,
    standings,
    start,
    variants,
)

app_name = "play"

session_patterns = [
    path("", board.main, name="session"),
    path("state/", board.state, name="state"),
    path("amounts/", board.amounts, name="amounts"),
    path("table/", board.table_view, name="table"),
    path("sheet/", board.sheet, name="sheet"),
    path("hands/", entering.add, name="add_hand"),
    path("hands/<slug:uid>/", hands.show, name="hand"),
    path("hands/<slug:uid>/insert/", hands.insert, name="insert_hand"),
    path("hands/<slug:uid>/carry/", carrying.carry_forward, name="carry_forward"),
    path("overlap/", overlap.overlap, name="overlap"),
    path("undo/", history.undo, name="undo"),
    path("history/", history.history, name="history"),
    path("players/", players.players, name="players"),
    path("rules/", variants.session_rules, name="session_rules"),
    path("rules/edit/", house_rules.edit, name="edit_rules"),
    path("rules/preset/", house_rules.save_preset, name="save_session_preset"),
    path("settings/", settings.settings, name="settings"),
    path("status/", settings.status, name="status"),
    path("standings/", standings.standings, name="standings"),
    path("story/", standings.story, name="story"),
    path("recap/", recap.send, name="send_recap"),
    path("costs/", money.cost, name="add_cost"),
    path("costs/<slug:uid>/", money.cost, name="cost"),
    path("payments/", money.payments, name="payments"),
    path("share/", sharing.share, name="share"),
    path("delete/", sharing.delete, name="delete"),
    path("again/", start.again, name="again"),
]

urlpatterns = [
    path("new/", start.new, name="new"),
    path("new/preview/", start.preview, name="new_preview"),
    path("new/preset/", start.save_preset, name="save_preset"),
    path("rules/", variants.index, name="variants"),
    path("rules/<slug:key>/", variants.variant_rules, name="variant"),
    path("r/<str:link>/", recap.page, name="recap"),
    path("r/<str:link>/recap.png", recap.image, name="recap_image"),
    path("s/<str:link>/", include(session_patterns)),
]
