"""Creating a club, its defaults, its links and its deletion."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace

from scorekeeper.common.checks import check_number
from scorekeeper.common.idempotency import check_version, create_once
from scorekeeper.common.models import locked
from scorekeeper.common.names import clean_name
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.common.times import check_zone
from scorekeeper.play.services.sessions import clean_settings
from scorekeeper.play.session_data import Settings
from scorekeeper.play.wording.faults import rule_errors_in_words
from scorekeeper.scoring import get_variant, make_rules, rules_as_dict

from .. import limits
from ..models import Club, Kind
from ..results.refresh import locked_club
from .members import add_members


@dataclass(frozen=True)
class Defaults:
    """A club's own settings, and those with which its evenings start."""

    name: str
    variant: str = "chiamata"
    rules: Mapping[str, object] = field(default_factory=dict)
    terms: MoneyTerms = field(default_factory=MoneyTerms)
    time_zone: str = "Europe/Rome"
    min_hands: int = 0
    kitty: bool = False
    kind: str = Kind.CLUB


def defaults_of(club: Club) -> Defaults:
    return Defaults(**{item.name: getattr(club, item.name) for item in fields(Defaults)})


def clean_defaults(defaults: Defaults) -> Defaults:
    """Returns the checked defaults, with every house rule stated."""
    terms = clean_settings(Settings(terms=defaults.terms, kitty=defaults.kitty)).terms
    check_zone(defaults.time_zone)
    check_number(defaults.min_hands, limits.MINIMUM_HANDS, "min_hands")
    with rule_errors_in_words():
        variant = get_variant(defaults.variant)
        rules = rules_as_dict(variant, make_rules(variant, {**variant.suggested, **defaults.rules}))
    return replace(
        defaults,
        name=clean_name(defaults.name, limits.CLUB_NAME_LENGTH),
        variant=variant.key,
        rules=rules,
        terms=terms,
    )


def found_club(defaults: Defaults, key: str, fill: Callable[[Club], object]) -> Club:
    """Create a club and `fill` it, all or nothing. The same secret `key` gives the same club."""

    def create(creation_key: str) -> Club:
        club = Club.objects.create(creation_key=creation_key, **vars(clean_defaults(defaults)))
        fill(club)
        return club

    return create_once(Club, key, create)


def create_club(defaults: Defaults, names: Sequence[str] = (), key: str = "") -> Club:
    return found_club(defaults, key, lambda club: add_members(club, names))


def change_defaults(club: Club, defaults: Defaults, seen: int | None = None) -> Club:
    """`seen` is the `settings_version` on the keeper's screen. No evening changes."""
    defaults = clean_defaults(defaults)
    with locked_club(club) as club:
        if defaults == defaults_of(club):
            return club
        check_version(seen, club.settings_version)
        for name, value in vars(defaults).items():
            setattr(club, name, value)
        club.settings_version += 1
        club.version += 1
        club.save()
        return club


def grow_into_club(group: Club) -> None:
    """It keeps its links, its people and its tab."""
    with locked_club(group) as group:
        change_defaults(group, replace(defaults_of(group), kind=Kind.CLUB))


def replace_link(club: Club, *, keeper: bool) -> Club:
    with locked_club(club) as club:
        club.replace_link(keeper=keeper)
        club.save()
        return club


def set_deleted(club: Club, is_deleted: bool) -> None:
    """Its sessions are kept. They stay marked `on_tab`, so that no debt is asked for twice."""
    with locked(club) as club:
        club.mark_deleted(is_deleted)
        club.save()
