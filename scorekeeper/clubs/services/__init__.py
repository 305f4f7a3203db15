"""Every write to a club. Each takes its lock, and raises `Refused` or stores the whole change."""

from .clubs import Defaults, change_defaults, create_club, defaults_of, delete_club, replace_link
from .evenings import (
    add_evening,
    match_players,
    play_again,
    remove_evening,
    renew_link,
    start_evening,
)
from .founding import found_from
from .members import add_members, change_member, merge_members, remove_member
from .payments import add_payment, remove_payment
from .seasons import remove_season, save_season

__all__ = [
    "Defaults",
    "add_evening",
    "add_members",
    "add_payment",
    "change_defaults",
    "change_member",
    "create_club",
    "defaults_of",
    "delete_club",
    "found_from",
    "match_players",
    "merge_members",
    "play_again",
    "remove_evening",
    "remove_member",
    "remove_payment",
    "remove_season",
    "renew_link",
    "replace_link",
    "save_season",
    "start_evening",
]
