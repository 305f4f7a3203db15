from django.urls import include, path
from django.views.i18n import set_language

from scorekeeper.site import errors
from scorekeeper.site.views import health, home, installing

urlpatterns = [
    path("", home.home, name="home"),
    path("open/", home.open_link, name="open"),
    path("sample/", home.sample, name="sample"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("sw.js", installing.service_worker, name="service_worker"),
    path("offline/", installing.offline, name="offline"),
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
