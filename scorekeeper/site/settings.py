"""Django settings."""

from pathlib import Path

from django.utils.functional import SimpleLazyObject

from scorekeeper.site.environment import database_settings, read_environment, stored_secret

env = read_environment()

PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = env.data_folder
BACKUP_DIR = env.backup_folder

DEBUG = False
# Lazy, so that a command which stores nothing leaves no data folder behind.
SECRET_KEY = env.SCOREKEEPER_SECRET_KEY or SimpleLazyObject(lambda: stored_secret(DATA_DIR))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.SCOREKEEPER_HOSTS]

INSTALLED_APPS = [
    "scorekeeper.common",
    "scorekeeper.play",
    "scorekeeper.tournaments",
    "scorekeeper.clubs",
    "scorekeeper.live",
    "scorekeeper.exchange",
    "scorekeeper.api",
    "scorekeeper.site",
    "scorekeeper.site.static_files.Config",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "scorekeeper.site.middleware.PrivacyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "scorekeeper.site.lengths.FieldLengthMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "scorekeeper.site.middleware.OfflineCopyMiddleware",
    "scorekeeper.site.middleware.RateLimitMiddleware",
    "scorekeeper.site.middleware.StorageFailureMiddleware",
    "scorekeeper.site.storage_allowance.StorageAllowanceMiddleware",
    "scorekeeper.site.write_queue.WriteQueueMiddleware",
    "scorekeeper.site.lists.ListMiddleware",
]
ROOT_URLCONF = "scorekeeper.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The overrides add a package's links to the pages of those below it.
        "DIRS": [ASSETS_DIR / "templates" / "overrides", ASSETS_DIR / "templates"],
        # With no "loaders" option, Django wraps its loaders in the cached one.
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "scorekeeper.site.offline.kit.context",
            ],
        },
    }
]
FORM_RENDERER = "scorekeeper.common.forms.Renderer"
SCOREKEEPER_GROUPS = "scorekeeper.clubs.groups"  # see play/ledger.py
SCOREKEEPER_AFTER_HOSTED_DEAL = "scorekeeper.tournaments.services.matches.follow_sheet"

SCOREKEEPER_THREADS = env.SCOREKEEPER_THREADS
SCOREKEEPER_LIVE_THREADS = 2
SCOREKEEPER_SLOW_THREADS = 2
DATABASES = {
    "default": database_settings(
        env.DATABASE_URL,
        folder=DATA_DIR,
        connections=SCOREKEEPER_THREADS + SCOREKEEPER_LIVE_THREADS + SCOREKEEPER_SLOW_THREADS,
    )
}
SCOREKEEPER_DAILY_BACKUPS = env.SCOREKEEPER_DAILY_BACKUPS
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    # A cache of its own, so that a flood of clients cannot push out anything else.
    "rate_limits": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "rate_limits",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 60_000, "CULL_FREQUENCY": 100},
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("it", "Italiano"), ("ro", "Română")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "scorekeeper.site.static_files.Storage"}}
WHITENOISE_ALLOW_ALL_ORIGINS = False

SCOREKEEPER_PROXIES = env.SCOREKEEPER_PROXIES
SCOREKEEPER_HTTPS = env.SCOREKEEPER_HTTPS
SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SCOREKEEPER_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SCOREKEEPER_HTTPS else 0
# HSTS for subdomains, or preloaded, would bind the host's other sites, and is slow to take back.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_REDIRECT_EXEMPT = [r"^health$"]
# Paths hold links, so a referrer gives only the origin. With "no-referrer", browsers would
# send "Origin: null" on forms, and the CSRF check would fail.
SECURE_REFERRER_POLICY = "strict-origin"
# Browsers ignore this header over plain HTTP on a LAN, and report it as an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SCOREKEEPER_HTTPS else None
CSRF_FAILURE_VIEW = "scorekeeper.site.errors.csrf_failure"
# The offline queue reads the token when it sends, which may be days after the page was loaded.
CSRF_COOKIE_HTTPONLY = False

SCOREKEEPER_CREATIONS_PER_HOUR = env.SCOREKEEPER_CREATIONS_PER_HOUR
SCOREKEEPER_BYTES_PER_WEEK = env.SCOREKEEPER_MEGABYTES_PER_WEEK * 1_000_000
SCOREKEEPER_GUESSES_PER_HOUR = env.SCOREKEEPER_GUESSES_PER_HOUR
# New lists from one address. A full tournament hall shares one, and needs far fewer.
SCOREKEEPER_DEVICES_PER_HOUR = 3000
SCOREKEEPER_WATCHERS = env.SCOREKEEPER_WATCHERS
SCOREKEEPER_WATCHERS_PER_SESSION = env.SCOREKEEPER_WATCHERS_PER_SESSION
SCOREKEEPER_BODY_BYTES = 256 * 1024
# Above the 5 MiB of a file, since a preview sends the file back encoded in a form field.
SCOREKEEPER_IMPORT_BODY_BYTES = 8 * 1024 * 1024
# The server has refused a larger body before Django sees it.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = SCOREKEEPER_IMPORT_BODY_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacted": {"()": "scorekeeper.site.logs.RedactingFormatter"}},
    "filters": {"without_cancellations": {"()": "scorekeeper.site.logs.WithoutCancellations"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacted"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings are the 4xx answers, which any stranger can cause at will.
        "django.request": {"level": "ERROR"},
        "uvicorn.error": {"filters": ["without_cancellations"]},
    },
}
