from django.urls import include, path
from django.views.i18n import set_language

from scorekeeper.site import errors
from scorekeeper.site.views import health, home, installing, listing, phone, privacy, trash

urlpatterns = [
    path("", home.home, name="home"),
    path("debts/", home.debts, name="debts"),
    path("open/", home.open_link, name="open"),
    path("sample/", home.sample, name="sample"),
    path("waiting/", home.waiting, name="waiting"),
    path("list/", listing.search, name="list"),
    path("forget/", listing.forget_all, name="forget_all"),
    path("forget/<slug:kind>/<int:stored_id>/", listing.forget, name="forget"),
    path("trash/", trash.trash, name="trash"),
    path("privacy/", privacy.privacy, name="privacy"),
    path("phone/", phone.phone, name="phone"),
    path("phone/new/", phone.new_phone, name="new_phone"),
    path("p/<str:link>/", phone.join, name="join_list"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("sw.js", installing.service_worker, name="service_worker"),
    path("offline/", installing.offline, name="offline"),
    path("offline/shell/", installing.shell, name="shell"),
    path(
        "offline/<slug:version>/<slug:language>/<slug:part>.js", installing.kit_module, name="kit"
    ),
    path("health", health.health, name="health"),
    path("robots.txt", health.robots, name="robots"),
    path("language/", set_language, name="language"),
    path("api/", include("scorekeeper.api.urls")),
    path("", include("scorekeeper.play.urls")),
    path("", include("scorekeeper.tournaments.urls")),
    path("", include("scorekeeper.clubs.urls")),
    path("", include("scorekeeper.exchange.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
