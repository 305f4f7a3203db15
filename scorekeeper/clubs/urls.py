from datetime import date

from django.urls import include, path, register_converter

from scorekeeper.exchange.views.upload import to_import_page

from .spreadsheet_import.views import import_spreadsheet
from .views import (
    at_table,
    club,
    costs,
    draws,
    evenings,
    files,
    households,
    joining,
    kitty,
    leaderboard,
    next_week,
    nights,
    results,
    roster,
    seasons,
    sending,
    started_offline,
    tab,
    tournaments,
)


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(DayConverter, "day")

app_name = "clubs"

club_patterns = [
    path("", leaderboard.leaderboard, name="club"),
    path("send/", leaderboard.send, name="send"),
    path("export/board.png", leaderboard.picture, name="picture"),
    path("export/board.xlsx", leaderboard.workbook, name="workbook"),
    path("nights/<day:night>/", nights.show, name="night"),
    path("nights/<day:night>/draw/", draws.drawn, name="drawn"),
    path("results/", results.add, name="add_result"),
    path("results/<int:result_id>/", results.correct, name="result"),
    path("results/<int:result_id>/restore/", evenings.restore, name="restore_result"),
    path("start/", evenings.start, name="start"),
    path("draw/", draws.draw, name="draw"),
    path("evenings/", evenings.index, name="evenings"),
    path("evenings/<int:evening_id>/", evenings.show, name="evening"),
    path("evenings/<int:evening_id>/again/", evenings.again, name="again"),
    path("evenings/<int:evening_id>/remove/", evenings.remove, name="remove_evening"),
    path("players/", roster.roster, name="roster"),
    path("players/<int:member_id>/", roster.player, name="player"),
    path("players/<int:member_id>/edit/", roster.edit, name="edit_member"),
    path("seasons/", seasons.season, name="seasons"),
    path("seasons/<int:season_id>/", seasons.season, name="season"),
    path("tab/", tab.tab, name="tab"),
    path("tab/<int:number>/remove/", tab.remove_payment, name="remove_payment"),
    path("tab/<int:number>/restore/", tab.restore_payment, name="restore_payment"),
    path("tab/players/<int:member_id>/", tab.statement, name="statement"),
    path("tab/costs/", costs.cost, name="add_cost"),
    path("tab/costs/<int:cost_id>/", costs.cost, name="cost"),
    path("tab/send/", sending.send, name="send_account"),
    path("tab/account.png", sending.picture, name="account_picture"),
    path("tab/spend/", kitty.spend, name="spend"),
    path("tab/couples/", households.couples, name="couples"),
    path("settings/", club.settings, name="settings"),
    path("rules/", club.rules, name="rules"),
    path("rules/preset/", club.save_preset, name="save_preset"),
    path("share/", club.share, name="share"),
    path("import/", import_spreadsheet, name="import_history"),
    path("export/", files.export, name="export"),
    path("delete/", club.delete, name="delete"),
]

urlpatterns = [
    path("clubs/new/", club.new, name="new"),
    path("clubs/import/", to_import_page),
    path("c/<str:link>/", include(club_patterns)),
    path("s/<str:link>/club/", joining.join, name="join"),
    path("s/<str:link>/again/", next_week.rematch, name="rematch"),
    path("s/<str:link>/again/offline/", started_offline.rematch, name="rematch_offline"),
    path("new/offline/", started_offline.start, name="start_offline"),
    path("s/<str:link>/club/new/", next_week.found, name="found"),
    path("s/<str:link>/account/", sending.send_at_table, name="send_account_at_table"),
    path("s/<str:link>/account.png", sending.picture_at_table, name="account_picture_at_table"),
    path("s/<str:link>/account/new/", next_week.settle_later, name="settle_later"),
    path("s/<str:link>/account/payments/", at_table.payments, name="payments_at_table"),
    path("", include("scorekeeper.clubs.paying.urls")),
    path("t/<str:link>/club/", tournaments.join, name="join_tournament"),
]
