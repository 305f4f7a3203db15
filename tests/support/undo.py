"""Undo, Redo and Take back, pressed as a browser without JavaScript presses them."""

import re

from tests.support.forms import fields_of
from tests.support.sessions import url_of


def button(client, session, label):
    """The fields of the undo bar's button whose words begin with `label`, or None."""
    page = client.get(url_of(session)).text
    found = re.findall(r'name="(hand|change)"\s+value="([^"]+)">(.*?)</button>', page, re.DOTALL)
    for name, value, words in found:
        if " ".join(re.sub("<[^>]*>", "", words).split()).startswith(label):
            return {name: value}


def press(client, session, *labels):
    for label in labels:
        fields = button(client, session, label)
        assert fields, f"There is no {label}"
        assert client.post(url_of(session, "undo/"), fields).status_code == 303


def take_back(client, session, receipt):
    url = url_of(session, "history/")
    return client.post(url, fields_of(client.get(url), "seen") | {"change": receipt.change.version})
