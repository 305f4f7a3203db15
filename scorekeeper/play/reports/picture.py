"""The recap as a picture."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from scorekeeper.common.names import letters

from .recap import Recap

WIDTH, MARGIN, HEADER, LINE = 1080, 56, 200, 76
PAPER, INK, GREEN, RULE = "#f8f3e6", "#23201a", "#174a39", "#d9d0b8"


@lru_cache(maxsize=8)
def _font(size: int, weight: str = "Regular") -> ImageFont.FreeTypeFont:
    # Pillow's own font has no accented letters, and a server may have no fonts at all.
    face = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    return ImageFont.truetype(BytesIO(face.read_bytes()), size)


@lru_cache(maxsize=4096)
def _can_draw(letter: str) -> bool:
    font = _font(20)
    return bytes(font.getmask(letter[0])) != bytes(font.getmask("\uffff")) or letter.isspace()


def _fitted(text: str, font: ImageFont.FreeTypeFont, room: float) -> str:
    """`text` without what the font lacks, such as emoji, and cut to fit."""
    kept = letters(" ".join("".join(filter(_can_draw, letters(text))).split()) or "?")
    if font.getlength("".join(kept)) <= room:
        return "".join(kept)
    while kept and font.getlength("".join(kept) + "…") > room:
        kept.pop()
    return "".join(kept) + "…"


def draw_recap(recap: Recap) -> bytes:
    gap = LINE // 2 if recap.transfers else 0
    height = HEADER + LINE * (len(recap.standings) + len(recap.transfers)) + gap + MARGIN
    picture = Image.new("RGB", (WIDTH, height), PAPER)
    pen = ImageDraw.Draw(picture)
    right = WIDTH - MARGIN

    def write(x: float, y: int, text: str, font: ImageFont.FreeTypeFont, room: float) -> None:
        pen.text((x, y), _fitted(text, font, room), PAPER if y < HEADER else INK, font, "lm")

    def write_right(x: float, y: int, text: str, font: ImageFont.FreeTypeFont) -> None:
        pen.text((x, y), text.replace("\xa0", " "), INK, font, "rm")

    plain, bold = _font(44), _font(44, "Bold")
    pen.rectangle((0, 0, WIDTH, HEADER - 20), GREEN)
    write(MARGIN, 66, recap.title, _font(64, "Bold"), right - MARGIN)
    write(MARGIN, 134, recap.subtitle, _font(36), right - MARGIN)

    amounts = max(plain.getlength(standing.amount) for standing in recap.standings)
    points_end = right - (amounts + 40 if amounts else 0)
    y = HEADER + LINE // 2
    for standing in recap.standings:
        font = bold if standing.place == 1 else plain
        room = points_end - bold.getlength(standing.points) - MARGIN - 100
        write(MARGIN, y, str(standing.place), font, 70)
        write(MARGIN + 70, y, standing.name, font, room)
        write_right(points_end, y, standing.points, bold)
        write_right(right, y, standing.amount, plain)
        pen.line((MARGIN, y + LINE // 2, right, y + LINE // 2), RULE, 2)
        y += LINE
    y += gap
    for who, amount in recap.transfers:
        write(MARGIN, y, who, plain, right - MARGIN - bold.getlength(amount) - 30)
        write_right(right, y, amount, bold)
        y += LINE

    output = BytesIO()
    picture.save(output, "PNG")
    return output.getvalue()
