"""Creating a club, its defaults, its links and its deletion."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from scorekeeper.play.errors import Refused, Stale
from scorekeeper.play.evening import Settings
from scorekeeper.play.models import new_link
from scorekeeper.play.services import digest
from scorekeeper.play.services.evenings import time_zones
from scorekeeper.play.services.sessions import clean_settings
from scorekeeper.play.words import rule_errors_in_words
from scorekeeper.scoring import get_variant, make_rules, rules_as_dict

from .. import limits
from ..models import Club
from ..refresh import locked
from .checks import check_number, clean_name
from .members import add_members


@dataclass(frozen=True)
class Defaults:
    """A club's own settings, and those with which its evenings start."""

    name: str
    variant: str = "chiamata"
    rules: Mapping[str, object] = field(default_factory=dict)
    stake_cents: int | None = None
    currency: str = "EUR"
    coin_cents: int = 1
    cap_cents: int | None = None
    time_zone: str = "Europe/Rome"
    min_hands: int = 0


def defaults_of(club: Club) -> Defaults:
    return Defaults(**{item.name: getattr(club, item.name) for item in fields(Defaults)})


def clean_defaults(defaults: Defaults) -> Defaults:
    """Checked, with every house rule spelled out."""
    money = clean_settings(
        Settings(
            "", defaults.stake_cents, defaults.currency, defaults.coin_cents, defaults.cap_cents
        )
    )
    if defaults.time_zone not in time_zones():
        raise Refused("unknown_time_zone", _("Name a time zone such as Europe/Rome."), "time_zone")
    check_number(defaults.min_hands, limits.MINIMUM_HANDS, "min_hands")
    with rule_errors_in_words():
        variant = get_variant(defaults.variant)
        rules = rules_as_dict(variant, make_rules(variant, defaults.rules))
    return replace(
        defaults,
        name=clean_name(defaults.name, limits.CLUB_NAME_LENGTH),
        variant=variant.key,
        rules=rules,
        stake_cents=money.stake_cents,
    )


def created_with(key: str) -> Club | None:
    return Club.objects.filter(creation_key=digest(key)).first() if key else None


def create_once(defaults: Defaults, key: str, fill: Callable[[Club], object]) -> Club:
    """Create a club and `fill` it, all or nothing. The same secret `key` gives the same club."""
    creation_key = digest(key) if key else new_link()
    if club := created_with(key):
        return club
    try:
        with transaction.atomic():
            club = Club.objects.create(
                creation_key=creation_key, **asdict(clean_defaults(defaults))
            )
            fill(club)
            return club
    except IntegrityError:
        # A double tap: the other request got there between our look and our insert.
        if club := created_with(key):
            return club
        raise


def create_club(defaults: Defaults, names: Sequence[str] = (), key: str = "") -> Club:
    return create_once(defaults, key, lambda club: add_members(club, names))


def change_defaults(club: Club, defaults: Defaults, seen: int | None = None) -> Club:
    """`seen` is the `settings_version` on the keeper's screen. No evening changes."""
    defaults = clean_defaults(defaults)
    with locked(club) as club:
        if defaults == defaults_of(club):
            return club
        if seen is not None and seen != club.settings_version:
            raise Stale
        for name, value in asdict(defaults).items():
            setattr(club, name, value)
        club.settings_version += 1
        club.save()
        return club


def replace_link(club: Club, *, keeper: bool) -> Club:
    with locked(club) as club:
        setattr(club, "keeper_link" if keeper else "watch_link", new_link())
        # A resent creation form leads to the keeper's link, so it would undo the replacement.
        club.creation_key = new_link()
        club.save()
        return club


def delete_club(club: Club) -> None:
    """Its sessions stay. Those on its tab remain so, or their pages would ask for money twice."""
    with locked(club) as club:
        club.delete()
