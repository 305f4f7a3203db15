"""Debug pages, and templates and static files straight from the checkout."""

from scorekeeper.site.settings import *  # noqa: F403
from scorekeeper.site.settings import CACHES, INSTALLED_APPS

DEBUG = True
INSTALLED_APPS = ["scorekeeper.site.dev", *INSTALLED_APPS]
CACHES = CACHES | {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
# Not /static/, where the service worker would keep the first copy of each file.
STATIC_URL = "/source/"
STATIC_ROOT = None  # type: ignore[assignment]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
