"""Django settings. docs/settings.md describes every environment variable read here."""

from pathlib import Path

from django.utils.functional import SimpleLazyObject

from scorekeeper.site import environment as env

PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = env.data_folder("SCOREKEEPER_DATA_DIR")

DEBUG = False
# Lazy, so that a command which stores nothing leaves no data folder behind.
SECRET_KEY = env.text("SCOREKEEPER_SECRET_KEY") or SimpleLazyObject(
    lambda: env.stored_secret(DATA_DIR)
)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("SCOREKEEPER_HOSTS")]

INSTALLED_APPS = [
    "scorekeeper.play",
    "scorekeeper.clubs",
    "scorekeeper.live",
    "scorekeeper.exchange",
    "scorekeeper.api",
    "scorekeeper.site",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "scorekeeper.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        # With no "loaders" option, Django wraps its loaders in the cached one.
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
            ],
        },
    }
]

SCOREKEEPER_THREADS = env.number("SCOREKEEPER_THREADS", 8)
DATABASES = {
    "default": env.database("DATABASE_URL", folder=DATA_DIR, connections=SCOREKEEPER_THREADS + 2)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SCOREKEEPER_ANNOUNCER = "scorekeeper.live.announcer.announce"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("it", "Italiano"), ("ro", "Română")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
