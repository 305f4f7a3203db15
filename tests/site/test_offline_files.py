"""The service worker stores exactly the files that its stored pages need."""

import posixpath
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from scorekeeper.play import services
from scorekeeper.site.views.installing import OFFLINE_FILES
from tests.support.sessions import new_session, won

pytestmark = pytest.mark.django_db


def with_imports(name):
    source = Path(finders.find(name)).read_text()
    yield name
    for path in re.findall(r'(?:import|from) "(\.[^"]+)"', source):
        yield from with_imports(posixpath.normpath(posixpath.join(posixpath.dirname(name), path)))


def test_the_list_has_every_file_of_the_stored_pages_and_no_other(client):
    playing, ended = new_session(), new_session()
    services.add_hand(ended, won())
    services.end_session(ended)
    links = [link for each in (playing, ended) for link in (each.keeper_link, each.watch_link)]
    paths = [*(f"/s/{link}/" for link in links), "/", "/offline/"]
    html = "".join(client.get(path).text for path in paths)
    named = set(re.findall(r'"/static/([^"#]+\.(?:css|js|svg))', html))
    assert {file for name in named for file in with_imports(name)} == set(OFFLINE_FILES)
