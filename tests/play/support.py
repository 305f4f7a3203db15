"""Reading a page without a browser."""

import html
import re

from scorekeeper.play import services
from tests.support.sessions import fresh, new_session


def text_of(response):
    body = re.sub(r"<(script|template|dialog|head)\b.*?</\1>", "", response.text, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", body)).split())


def played(*entries, ended=False, **options):
    session = new_session(**options)
    for entry in entries:
        services.add_hand(session, entry)
    if ended:
        services.end_session(session)
    return fresh(session)
