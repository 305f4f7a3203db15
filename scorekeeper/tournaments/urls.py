from django.urls import include, path

from scorekeeper.exchange.views.upload import to_import_page

from .views import entrants, following, matches, results, room, rounds, setup, sheets, tables

app_name = "tournaments"

tournament_patterns = [
    path("", following.home, name="tournament"),
    path("state/", following.state, name="state"),
    path("me/", following.me, name="me"),
    path("standings/", following.standings, name="standings"),
    path("rounds/", rounds.step, name="step"),
    path("tables/", rounds.tables, name="tables"),
    path("tables/<int:table_id>/", tables.table, name="table"),
    path("tables/<int:table_id>/paper/", tables.paper, name="paper"),
    path("bracket/", matches.bracket, name="bracket"),
    path("matches/<slug:match_key>/", matches.match, name="match"),
    path("sheets/<int:sheet_id>/hand/", sheets.add_hand, name="add_hand"),
    path("set-aside/", sheets.set_aside, name="set_aside"),
    path("entrants/", entrants.entrants, name="entrants"),
    path("entrants/<int:who>/", entrants.entrant, name="entrant"),
    path("screen/", room.screen, name="screen"),
    path("cards/", room.cards, name="cards"),
    path("list/", results.printable, name="list"),
    path("send/", results.send, name="send"),
    path("export/", results.export, name="export"),
    path("export/results.png", results.picture, name="picture"),
    path("settings/", setup.settings, name="settings"),
    path("rules/", setup.rules, name="rules"),
    path("rules/preset/", setup.save_preset, name="save_preset"),
    path("share/", setup.share, name="share"),
    path("delete/", setup.delete, name="delete"),
]

urlpatterns = [
    path("tournaments/new/", setup.new, name="new"),
    path("tournaments/import/", to_import_page),
    path("t/<str:link>/", include(tournament_patterns)),
    path("k/<str:link>/", room.card, name="card"),
]
