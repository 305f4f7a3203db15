"""Sheets, and a keeper who imports them without a browser."""

import datetime
import io
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db.models import Sum

from tests.exchange.grid.samples import sheet

HEADER = "Data,Anna,Bruno,Carla,Dario,Elena"
HANDS = (
    f"{HEADER} / 10/01/2025,2,1,-1,-1,-1 / 10/01/2025,-1,4,-1,-1,-1"
    " / 17/01/2025,-2,-2,4,2,-2 / 17/01/2025,1,1,1,-4,1"
)
RESULTS = f"{HEADER} / 10/01/2025,1,5,-2,-2,-2 / 17/01/2025,-1,-1,5,-2,-1"
TOTALS = {"Anna": 0, "Bruno": 4, "Carla": 3, "Dario": -4, "Elena": -3}


def year_of_results(names, dates=48):
    """The first five play first, and each week everybody moves up a seat."""
    lines = [",".join(["Data", *names])]
    for week in range(dates):
        cells = ["9", "3", "-1", "-4", "-7", *[""] * (len(names) - 5)]
        turn = -week % len(names)
        day = datetime.date(2025, 1, 3) + datetime.timedelta(weeks=week)
        lines.append(",".join([f"{day:%d/%m/%Y}", *cells[turn:], *cells[:turn]]))
    return " / ".join(lines)


def points(circle):
    totals = circle.club.members.exclude(seats=None).annotate(total=Sum("seats__points"))
    return dict(totals.values_list("name", "total"))


def nights(circle):
    return sorted(str(night) for night in circle.club.evenings.values_list("played_on", flat=True))


class Fields(HTMLParser):
    """What a browser would send of a page's main form."""

    def __init__(self, page):
        super().__init__()
        self.values, self._select = {}, None
        self.feed(page.text.partition("<main")[2])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self.values.setdefault(self._select, []).append(given["value"])
        elif tag == "input" and (
            given.get("type") not in ("radio", "checkbox") or "checked" in given
        ):
            self.values.setdefault(given["name"], []).append(given.get("value", ""))


class Keeper:
    def __init__(self, client, circle):
        self.client, self.url = client, f"{circle.url}import/"

    def preview(self, text):
        return self.client.post(self.url, {"file": SimpleUploadedFile("a.csv", sheet(text))})

    def send(self, page, **fields):
        return self.client.post(self.url, Fields(page).values | fields)

    def confirm(self, page, *, names=None, dates=None, **fields):
        """`names` gives a choice for some of the sheet's names, and `dates` one for all dates."""
        for field in page.context["decisions"]:
            if field.label in (names or {}):
                fields[field.name] = names[field.label]
        for _difference, field in page.context["decisions"].questions if dates else ():
            fields[field.name] = dates
        return self.send(page, action="import", **fields)

    def imports(self, text, **choices):
        done = self.confirm(self.preview(text), **choices)
        assert done.status_code == 303, done.text
        return done


def run_import(circle, path, text, *options):
    path.write_bytes(sheet(text))
    output = io.StringIO()
    call_command("import", path, "--club", circle.pk, *options, stdout=output, stderr=io.StringIO())
    return output.getvalue()
