from django.urls import URLPattern, path

from .errors import with_json_405
from .v1 import api

version_1 = api.urls
for route in version_1[0]:
    if isinstance(route, URLPattern):
        route.callback = with_json_405(route.callback)

urlpatterns = [path("v1/", version_1)]
