"""No package reaches a later one by a name in a string. `lint-imports` checks the imports."""

import re
import tomllib
from pathlib import Path

import pytest
from django.apps import apps
from django.urls import get_resolver

ROOT = Path(__file__).parent.parent
CONTRACT = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
LEVELS = {
    package: level
    for level, layer in enumerate(reversed(CONTRACT[0]["layers"]))
    for package in layer.split(" | ")
}
LAYOUT_ROUTES = {"home", "phone", "trash"}


def ways_into(package):
    """Patterns for its routes, templates, tag libraries, dotted paths and reverse relations."""
    patterns = [
        rf"""["']{package}:\w+["']""",
        rf"""["']{package}/[^"']*\.html["']""",
        rf"\{{% load [^%]*\b{package}\b",
        rf"""["']scorekeeper\.{package}\b""",
    ]
    if package == "site":
        names = {getattr(pattern, "name", None) for pattern in get_resolver().url_patterns}
        patterns += [rf"""(url |reverse\()["']{n}["']""" for n in names - LAYOUT_ROUTES - {None}]
    for model in apps.get_models():
        for relation in model._meta.related_objects:
            if model._meta.app_label != package == relation.related_model._meta.app_label:
                patterns.append(rf"\b{relation.get_accessor_name()}(\b|__)")
    return patterns


def reaches(package, text):
    closed = [p for p, level in LEVELS.items() if p != package and level >= LEVELS[package]]
    return [found[0] for p in closed for way in ways_into(p) if (found := re.search(way, text))]


@pytest.mark.parametrize("package", sorted(LEVELS.keys() - {"cli"}))
def test_a_package_names_nothing_of_a_later_one(package):
    paths = [
        *ROOT.glob(f"scorekeeper/{package}/**/*.py"),
        *ROOT.glob(f"templates/{package}/**/*.*"),
    ]
    assert paths
    assert {path: found for path in paths if (found := reaches(package, path.read_text()))} == {}


@pytest.mark.parametrize(
    "text",
    [
        "{% url 'clubs:join' visit.link %}",
        "{% url 'offline' %}",
        '{% include "exchange/carried.html" %}',
        "{% load i18n clubs %}",
        'import_string("scorekeeper.live.hub.Hub")',
        "{% if session.club_evening %}",
        "filter(club_evening__club=club)",
    ],
)
def test_each_way_of_reaching_is_noticed(text):
    assert reaches("play", text)
    assert not reaches("site", text)


def test_templates_spell_out_no_address():
    spelt = re.compile(r"""(href|action|src|hx-get|hx-post)="(/|\{\{ [\w.]*(url|path) \}\}[\w{])""")
    assert [p for p in ROOT.glob("templates/**/*.html") if spelt.search(p.read_text())] == []
