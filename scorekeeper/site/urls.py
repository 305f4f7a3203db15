from django.urls import include, path
from django.views.i18n import set_language

urlpatterns = [
    path("language/", set_language, name="language"),
    path("api/", include("scorekeeper.api.urls")),
    path("", include("scorekeeper.play.urls")),
    path("", include("scorekeeper.clubs.urls")),
    path("", include("scorekeeper.exchange.urls")),
]
