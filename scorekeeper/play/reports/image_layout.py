"""What pictures are made of: blocks of one width, stacked on paper."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from .fonts import drawable, font, wrapped

WIDTH, MARGIN, PADDING = 1080, 40, 28
LEFT, RIGHT = MARGIN + PADDING, WIDTH - MARGIN - PADDING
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
        self.pen = ImageDraw.Draw(self.image)

    def write(
        self, x: float, y: int, text: str, face: FreeTypeFont, ink: str = INK, anchor: str = "lm"
    ) -> None:
        self.pen.text((x, y), drawable(text), ink, face, anchor)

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


def as_png(blocks: Sequence[Block]) -> bytes:
    output = BytesIO()
    _stacked(blocks).image.save(output, "PNG")
    return output.getvalue()
