from django.urls import include, path
from django.views.i18n import set_language

from scorekeeper.site import errors, views

urlpatterns = [
    path("health", views.health, name="health"),
    path("robots.txt", views.robots, name="robots"),
    path("language/", set_language, name="language"),
    path("api/", include("scorekeeper.api.urls")),
    path("", include("scorekeeper.play.urls")),
    path("", include("scorekeeper.clubs.urls")),
    path("", include("scorekeeper.exchange.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
