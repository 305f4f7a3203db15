"""The recap as a picture: a felt heading over cards on paper."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageOps
from PIL.ImageFont import FreeTypeFont

from scorekeeper.common.names import letters

from ..roster import Person, Roster
from .books import Books
from .lettering import drawable, fitted, font, legible, legible_names, wrapped
from .recap import Line, Recap, RecapRow, recap_of

WIDTH, MARGIN, PADDING, DOT = 1080, 40, 28, 56
LEFT, RIGHT = MARGIN + PADDING, WIDTH - MARGIN - PADDING
MOST_COSTS = 12
# The light theme of base.css.
PAPER, CARD, INK, FAINT, RULE = "#f8f3e6", "#fffdf8", "#23201a", "#625b4b", "#ddd4bc"
FELT, LIT_FELT, ON_FELT, GOLD, GLOW = "#174a39", "#22694f", "#d5e6dc", "#f6d878", "#fbefc8"
SIGNS = {"+": "#1a6448", "−": "#9c2a22"}
PLAYERS = (
    *("#9a6b08", "#c23b33", "#2f6bb5", "#257a42", "#8750ae", "#0d7a75"),
    *("#b8530f", "#bb3d7a", "#667112", "#8a5e41", "#5661cc", "#566f7c"),
)


@cache
def _disc(size: int) -> Image.Image:
    """Drawn large and shrunk, since Pillow's own circles have jagged edges."""
    mask = Image.new("L", (size * 4, size * 4))
    ImageDraw.Draw(mask).ellipse((0, 0, size * 4 - 1, size * 4 - 1), 255)
    return mask.reduce(4)


class Strip:
    """One band of the picture, as wide as the whole."""

    def __init__(self, height: int, colour: str = PAPER) -> None:
        self.image = Image.new("RGB", (WIDTH, height), colour)
        self.pen = ImageDraw.Draw(self.image)

    def write(
        self, x: float, y: int, text: str, face: FreeTypeFont, ink: str = INK, anchor: str = "lm"
    ) -> None:
        self.pen.text((x, y), drawable(text), ink, face, anchor)

    def disc(self, x: int, y: int, size: int, colour: str) -> None:
        self.image.paste(colour, (x - size // 2, y - size // 2), _disc(size))

    def dot(self, x: int, y: int, person: Person) -> None:
        self.disc(x, y, DOT, PLAYERS[int(person.colour.removeprefix("c"))])
        seat = str(int(person.key.removeprefix("p")) + 1)
        initial = letters(legible(person.name).upper())[:1] or [seat]
        self.write(x, y, initial[0], font(32, "Bold"), "#fff", "mm")


def _heading(recap: Recap) -> Strip:
    room, large, small = WIDTH - 2 * MARGIN, font(76, "Bold"), font(34)
    headline, facts = wrapped(recap.headline, large, room), wrapped(recap.subtitle, small, room)
    strip = Strip(250 + 84 * len(headline) + 44 * len(facts))
    light = Image.radial_gradient("L").crop((30, 110, 226, 240)).resize(strip.image.size)
    strip.image.paste(ImageOps.colorize(light, LIT_FELT, FELT, whitepoint=170))
    middle = WIDTH // 2
    for size, colour in ((92, "#8c6409"), (84, "#e2ae2b"), (62, "#8c6409"), (56, "#e2ae2b")):
        strip.disc(middle, 84, size, colour)
    star = ((0, -22), (6, -6), (22, 0), (6, 6), (0, 22), (-6, 6), (-22, 0), (-6, -6))
    strip.pen.polygon([(middle + x, 84 + y) for x, y in star], "#b5372e")
    title = font(40, "Bold")
    strip.write(middle, 172, fitted(recap.title, title, room), title, GOLD, "mm")
    for index, line in enumerate(headline):
        strip.write(middle, 240 + 84 * index, line, large, "#fff", "mm")
    for index, line in enumerate(facts):
        strip.write(middle, 228 + 84 * len(headline) + 44 * index, line, small, ON_FELT, "mm")
    return strip


def _standing(row: RecapRow, amounts: float, has_winner: bool) -> Strip:
    is_first = has_winner and row.place == 1
    strip, bold = Strip(88, GLOW if is_first else CARD), font(44, "Bold")
    points_end = RIGHT - (amounts + 36 if amounts else 0)
    strip.write(LEFT + 14, 44, str(row.place), font(36), FAINT, "mm")
    strip.dot(LEFT + 80, 44, row.person)
    room = points_end - bold.getlength(row.points) - LEFT - 150
    strip.write(LEFT + 126, 44, fitted(row.name, bold, room), bold)
    strip.write(points_end, 44, row.points, bold, SIGNS.get(row.points[0], INK), "rm")
    strip.write(RIGHT, 44, row.amount, font(40), FAINT, "rm")
    return strip


def _line(line: Line) -> Strip:
    plain, bold, small = font(40), font(40, "Bold"), font(30)
    left = LEFT + (DOT + 18 if line.person else 0)
    texts = wrapped(line.text, plain, RIGHT - left - bold.getlength(line.amount) - 30)
    details = wrapped(line.detail, small, RIGHT - left)
    strip = Strip(34 + 48 * len(texts) + 38 * len(details), CARD)
    if line.person:
        strip.dot(LEFT + DOT // 2, 41, line.person)
    strip.write(RIGHT, 41, line.amount, bold, SIGNS.get(line.amount[:1], INK), "rm")
    for index, text in enumerate(texts):
        strip.write(left, 41 + 48 * index, text, plain)
    for index, text in enumerate(details):
        strip.write(left, 36 + 48 * len(texts) + 38 * index, text, small, FAINT)
    return strip


def _stacked(strips: Sequence[Strip]) -> Strip:
    whole, top = Strip(sum(strip.image.height for strip in strips)), 0
    for strip in strips:
        whole.image.paste(strip.image, (0, top))
        top += strip.image.height
    return whole


def _card(rows: Sequence[Strip]) -> Strip:
    for row in rows[1:]:
        row.pen.line((0, 0, WIDTH, 0), RULE, 2)
    content = _stacked(rows).image
    card, mask = Strip(content.height), Image.new("L", content.size)
    box = (MARGIN, 0, WIDTH - MARGIN, content.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, 24, 255)
    card.image.paste(content, mask=mask)
    card.pen.rounded_rectangle(box, 24, outline=RULE, width=2)
    return card


def picture_recap(roster: Roster) -> Recap:
    """The recap in what the picture's font can write."""
    recap = recap_of(Books(roster, legible_names(roster), legible))
    costs = recap.costs.lines
    if len(costs) > MOST_COSTS:
        more = _("Further costs: %(count)d") % {"count": len(costs) - MOST_COSTS}
        costs = [*costs[:MOST_COSTS], Line(more)]
    title = legible(recap.title) or roster.session.game.name
    return replace(recap, title=title, costs=replace(recap.costs, lines=costs))


def draw_recap(roster: Roster) -> bytes:
    recap = picture_recap(roster)
    amounts = max(font(40).getlength(row.amount) for row in recap.standings)
    standings = [_standing(row, amounts, bool(roster.leaders)) for row in recap.standings]
    strips = [_heading(recap), Strip(MARGIN), _card(standings)]
    for part in recap.parts:
        label = Strip(88)
        label.write(MARGIN + 8, 56, part.heading.upper(), font(30, "Bold"), FAINT)
        strips += [label, _card([_line(line) for line in part.lines])]
    output = BytesIO()
    _stacked([*strips, Strip(MARGIN)]).image.save(output, "PNG")
    return output.getvalue()
