"""Builds pictures from blocks of equal width, stacked from top to bottom."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageOps
from PIL.ImageFont import FreeTypeFont

from .fonts import drawable, fitted, font, legible, wrapped

WIDTH, MARGIN, PADDING = 1080, 40, 28
LEFT, RIGHT = MARGIN + PADDING, WIDTH - MARGIN - PADDING
MOST_PEOPLE = 60
# The light theme of base.css.
PAPER, CARD, INK, FAINT, RULE = "#f8f3e6", "#fffdf8", "#23201a", "#625b4b", "#ddd4bc"
FELT, LIT_FELT, ON_FELT, GOLD, GLOW = "#174a39", "#22694f", "#d5e6dc", "#f6d878", "#fbefc8"
SIGNS = {"+": "#1a6448", "−": "#9c2a22"}


@cache
def _disc(size: int) -> Image.Image:
    """Drawn large and shrunk, since Pillow's own circles have jagged edges."""
    mask = Image.new("L", (size * 4, size * 4))
    ImageDraw.Draw(mask).ellipse((0, 0, size * 4 - 1, size * 4 - 1), 255)
    return mask.reduce(4)


class Block:
    """One block of the picture, as wide as the whole."""

    def __init__(self, height: int, colour: str = PAPER) -> None:
        self.image = Image.new("RGB", (WIDTH, height), colour)
        self.pen, self.middle = ImageDraw.Draw(self.image), height // 2

    def write(
        self, x: float, y: int, text: str, face: FreeTypeFont, ink: str = INK, anchor: str = "lm"
    ) -> None:
        self.pen.text((x, y), drawable(text), ink, face, anchor)

    def figure(self, x: float, text: str, size: int, weight: str = "Bold", ink: str = INK) -> None:
        """Writes a number, right-aligned at `x`."""
        self.write(x, self.middle, text, font(size, weight), ink, "rm")

    def disc(self, x: int, y: int, size: int, colour: str) -> None:
        self.image.paste(colour, (x - size // 2, y - size // 2), _disc(size))


def _stacked(blocks: Sequence[Block]) -> Block:
    whole, top = Block(sum(block.image.height for block in blocks)), 0
    for block in blocks:
        whole.image.paste(block.image, (0, top))
        top += block.image.height
    return whole


def card(rows: Sequence[Block]) -> Block:
    for row in rows[1:]:
        row.pen.line((0, 0, WIDTH, 0), RULE, 2)
    content = _stacked(rows).image
    whole, mask = Block(content.height), Image.new("L", content.size)
    box = (MARGIN, 0, WIDTH - MARGIN, content.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, 24, 255)
    whole.image.paste(content, mask=mask)
    whole.pen.rounded_rectangle(box, 24, outline=RULE, width=2)
    return whole


def words(text: str, weight: str = "Regular") -> Block:
    face = font(30, weight)
    lines = wrapped(text, face, WIDTH - 2 * MARGIN - 16)
    block = Block(32 + 40 * len(lines))
    for number, line in enumerate(lines):
        block.write(MARGIN + 8, 38 + 40 * number, line, face, FAINT)
    return block


def heading(title: str, headline: str, facts: str) -> Block:
    """The green heading of every picture. The headline and the facts wrap."""
    room, large, small = WIDTH - 2 * MARGIN, font(76, "Bold"), font(34)
    upper, lower = wrapped(headline, large, room), wrapped(facts, small, room)
    block, middle = Block(250 + 84 * len(upper) + 44 * len(lower)), WIDTH // 2
    light = Image.radial_gradient("L").crop((30, 110, 226, 240)).resize(block.image.size)
    block.image.paste(ImageOps.colorize(light, LIT_FELT, FELT, whitepoint=170))
    for size, colour in ((92, "#8c6409"), (84, "#e2ae2b"), (62, "#8c6409"), (56, "#e2ae2b")):
        block.disc(middle, 84, size, colour)
    star = ((0, -22), (6, -6), (22, 0), (6, 6), (0, 22), (-6, 6), (-22, 0), (-6, -6))
    block.pen.polygon([(middle + x, 84 + y) for x, y in star], "#b5372e")
    block.write(middle, 172, fitted(title, font(40, "Bold"), room), font(40, "Bold"), GOLD, "mm")
    for index, line in enumerate(upper):
        block.write(middle, 240 + 84 * index, line, large, "#fff", "mm")
    for index, line in enumerate(lower):
        block.write(middle, 228 + 84 * len(upper) + 44 * index, line, small, ON_FELT, "mm")
    return block


def ranked_row(
    place: int | None, name: str, span: tuple[float, float], *, is_leader: bool, size: int = 36
) -> Block:
    """A place, and a name that is cut to fit `span`. The caller adds the figures."""
    block, bold = Block(2 * size - 4, GLOW if is_leader else CARD), font(size, "Bold")
    block.write(LEFT + 12, block.middle, str(place or "–"), font(size - 4), FAINT, "mm")
    block.write(span[0], block.middle, fitted(legible(name) or "?", bold, span[1] - span[0]), bold)
    return block


def further_people(count: int) -> list[Block]:
    return [words(_("Further people: %(count)d") % {"count": count})] if count > 0 else []


def as_png(blocks: Sequence[Block]) -> bytes:
    output = BytesIO()
    _stacked([*blocks, Block(MARGIN)]).image.save(output, "PNG")
    return output.getvalue()
