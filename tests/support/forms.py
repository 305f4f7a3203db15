"""Pages as a browser without JavaScript sees them, through Django's test client."""

import html
import re
from html.parser import HTMLParser


class Forms(HTMLParser):
    """Each form's address, and what it would send untouched."""

    def __init__(self, page):
        super().__init__()
        self.forms, self._open = [], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value")
        if tag == "form":
            self.forms.append((attributes, {}))
        elif tag == "input" and name:
            is_box = attributes.get("type") in ("radio", "checkbox")
            if not is_box or "checked" in attributes:
                self.forms[-1][1].setdefault(name, []).append(
                    ("on" if is_box else "") if value is None else value
                )
        elif tag in ("select", "textarea") and name:
            self._open = (tag, name)
        elif tag == "option" and (
            self._open[1] not in self.forms[-1][1] or "selected" in attributes
        ):
            self.forms[-1][1][self._open[1]] = [value]

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.forms[-1][1][self._open[1]] = [data]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


def fields_of(response, having):
    """The fields of the first form that has the field `having`."""
    return next(fields for _, fields in Forms(response.text).forms if having in fields)


def text_of(response):
    page = re.sub(r"<(script|template)\b.*?</\1>", " ", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def post_list(client, url, fields):
    """Posts a pasted list, and then agrees to how it was read."""
    page = client.post(url, fields)
    (shown,) = (form for _, form in Forms(page.text).forms if any("_shown" in n for n in form))
    return client.post(url, shown, follow=True)


def agree(client, preview):
    """Taps Go ahead on a page that shows what would change."""
    (action, fields), *_ = (form for form in reversed(Forms(preview.text).forms))
    consent = re.search(r'name="agreed" value="(\w+)"', preview.text)[1]
    return client.post(action["action"], fields | {"agreed": consent}, follow=True)
