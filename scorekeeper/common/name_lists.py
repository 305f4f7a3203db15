"""Reading a list of people, as it is typed or pasted from a chat."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

# Direction overrides and invisible fillers would let one name pass for another.
INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]")
NUMBER = r"\d{1,3} ?(?:[.):°º–—-]+(?!\d)|\ufe0f?\u20e3)"
BULLET = r"[-–—*•◦·▪●‣✓✔✅]\ufe0f?"
MARK = re.compile(rf"(?:(?:{NUMBER}|{BULLET})\s*)+")
BARE_NUMBER = re.compile(r"(\d{1,3})(?:\s+|$)")
NEXT_NUMBER = re.compile(r" (?=\d{1,3}[.)](?!\d))")
SEPARATOR = re.compile(r"[,;\t]")
# In either case, because a phone's keyboard capitalises every word in a box for names.
AND = re.compile(r" (?:e|ed(?= [aeiouèé])|and|[sșş]i|&) ", re.IGNORECASE)
# The box is read up to each comma as it is typed, so a line can begin with the last "and".
LEADING_AND = re.compile(r"^(?:e|ed(?= [aeiouèé])|and|[șş]i|(?-i:si)|&) ", re.IGNORECASE)
OPENING = re.compile(r"[^,;]{1,80}:\s(?=.*[,;])")
# What a chat puts before a copied message, and what people leave on a name there.
STAMP = re.compile(
    r"(?:\[[\d/.,: -]{8,24}(?:[ap]m)?\]|\d[\d/.,: ]{9,22}(?:[ap]m)? -) ([^:]{1,60}): ",
    re.IGNORECASE,
)
# Brackets stay if they may tell people apart: "Marco (il biondo)", "Marco (amico di Anna)".
NOTE = re.compile(
    r" ?\((?=[^()]{0,100}[,;]|(?:[^() ]{1,30} ){2,20}[a-zà-ž0-9]\w{0,30}\))[^()]{1,200}\)"
    r"|(?<=\w) ?[✓✔✅👍]\ufe0f?$"
)
ONESELF = re.compile(r"(?<= )(?:io|me|eu)$")
PHONE_NUMBER = re.compile(r" \+?\d(?: ?\d){7,14}$")
# Where a last full stop belongs to the name, and does not end the list: "Marco R.", "J.R.".
ABBREVIATED = re.compile(r"(?:\w\w \w{1,2}|\. ?\w|\.)\.$")
PARTICLES = {"da", "dal", "dalla", "de", "del", "della", "di", "la", "lo", "van", "von"}
FEWEST_TO_SPLIT = 3
LONGEST_NAME = 4  # words
JOINING_WORDS = {"e", "ed", "and", "si", "și", "şi"}
# With these a message says "count me in", and names nobody.
ANSWERS = {"io", "anch'io", "presente", "eccomi", "ok", "sì", "si", "me", "yes", "eu", "da", "vin"}


class Doubt(Enum):
    NOT_A_NAME = auto()
    NOTE = auto()  # a remark was taken off the name
    SENDER = auto()  # a message, which stands for whoever sent it
    MESSAGE = auto()  # a message, whose text is the name
    COMMA = auto()  # one person or two
    SEVERAL = auto()
    ODD = auto()
    TWICE = auto()


@dataclass(frozen=True)
class Line:
    """`text` is as it was pasted, and `words` is what remains of it to be read as `names`."""

    text: str
    words: str
    doubt: Doubt | None = None
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class NameList:
    lines: list[Line]

    @property
    def names(self) -> list[str]:
        return [name for line in self.lines for name in line.names]

    @property
    def left_out(self) -> str:
        """The headings and the remarks."""
        parts = (NOTE.findall(line.text) if line.names else [line.text] for line in self.lines)
        return " ".join(text.strip() for part in parts for text in part)


def clean_lines(text: str) -> list[Line]:
    """The lines of a list, without what a chat and its people put around the names."""
    pasted = [line.strip() for line in INVISIBLE.sub("", text).splitlines() if line.strip()]
    lines = [_without_stamp(line) for line in pasted]
    words = _with_marked_numbers([line.words for line in lines])
    start = _first_entry(words)
    return [
        _without_remarks(replace(line, words=words[index]), is_alone=len(lines) == 1)
        if index >= start
        else Line(line.text, "", Doubt.NOT_A_NAME)
        for index, line in enumerate(lines)
    ]


def read_names(text: str) -> NameList:
    """One to a line, or between commas and "and". List marks and headings are not names."""
    lines = clean_lines(text)
    first, words = next(((i, line.words) for i, line in enumerate(lines) if line.words), (0, ""))
    if not MARK.match(words) and (opening := OPENING.match(words)):
        rest = words[opening.end() :]
        lines[first : first + 1] = [
            Line(opening[0].strip(), "", Doubt.NOT_A_NAME),
            Line(rest, rest, lines[first].doubt),
        ]
    lines = [replace(line, names=tuple(names_in(line.words))) for line in lines]
    if lines and lines[-1].names and lines[-1].words.endswith(last := lines[-1].names[-1]):
        last = last if ABBREVIATED.search(last) else last.removesuffix(".").rstrip()
        lines[-1] = replace(lines[-1], names=(*lines[-1].names[:-1], *filter(None, [last])))
    return NameList(with_doubts(_with_commas_read([x for x in lines if x.names or x.doubt])))


def _with_commas_read(lines: list[Line]) -> list[Line]:
    """In a list of one person to a line, "Rossi, Marco" is one."""
    entries = [line for line in lines if line.names]
    if len(entries) < 2 or any(len(line.names) > 2 for line in entries):
        return lines
    has_full_names = any(len(line.names) == 1 and " " in line.names[0] for line in entries)

    def read(line: Line) -> Line:
        if len(line.names) != 2:
            return line
        if line.words.count(",") != 1 or AND.search(line.words):
            return replace(line, doubt=line.doubt or Doubt.SEVERAL)
        is_short = not all(" " in name for name in line.names)
        is_one = is_short and (MARK.match(line.words) or has_full_names)
        names = (" ".join(line.names),) if is_one else line.names
        return replace(line, names=names, doubt=Doubt.COMMA)

    return [read(line) for line in lines]


def with_doubts(lines: list[Line]) -> list[Line]:
    """Marks what does not look like a name, and a line that repeats an earlier one."""
    marked, seen = [], set()
    for line in lines:
        folded = frozenset(name.casefold() for name in line.names)
        is_odd = any(len(n.split()) > LONGEST_NAME or re.search(r"[:+@/(]", n) for n in line.names)
        doubt = line.doubt or (Doubt.ODD if is_odd else None)
        marked.append(replace(line, doubt=Doubt.TWICE if folded and folded in seen else doubt))
        seen.add(folded)
    return marked


def _looks_like_names(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_][\w'’]*", text) if word not in JOINING_WORDS]
    if not words or " ".join(words).casefold().replace("’", "'") in ANSWERS:
        return False
    return not any(word.islower() and word not in PARTICLES for word in words)


def _without_stamp(text: str) -> Line:
    if not (stamp := STAMP.match(text)):
        return Line(text, text)
    message = text[stamp.end() :]
    if message.endswith(":") or MARK.match(message) or OPENING.match(message):
        return Line(text, message)
    names = NOTE.sub("", ONESELF.sub(lambda _found: stamp[1], message))
    if _looks_like_names(names) or len(SEPARATOR.findall(names)) > 1:
        return Line(text, names, Doubt.MESSAGE)
    return Line(text, stamp[1], Doubt.SENDER)


def _without_remarks(line: Line, *, is_alone: bool) -> Line:
    words = NOTE.sub("", line.words)
    if not is_alone and (bare := words.rstrip("*_ ")).endswith((":", "!", "?")):
        is_sentence = len(bare.split()) > 1 + bare.islower() and not _looks_like_names(bare)
        if bare.endswith(":") or (is_sentence and not MARK.match(words)):
            return Line(line.text, "", Doubt.NOT_A_NAME)
        words = bare.rstrip("!? ")
    return line if words == line.words else Line(line.text, words, line.doubt or Doubt.NOTE)


def split_names(text: str) -> list[str]:
    return read_names(text).names


def split_at_spaces(name: str, fewest: int = FEWEST_TO_SPLIT) -> list[str]:
    """Splits a name at its spaces, if that gives at least `fewest` people. Otherwise empty.

    The result is only a suggestion, since "Maria Pia Rossi" may be one person.
    """
    people: list[list[str]] = []
    for word in name.split():
        is_initial = len(word.rstrip(".")) == 1 and bool(people) and len(people[-1][0]) > 1
        if is_initial or (people and people[-1][-1].casefold() in PARTICLES):
            people[-1].append(word)
        else:
            people.append([word])
    return [" ".join(words) for words in people] if len(people) >= fewest else []


def _with_marked_numbers(lines: list[str]) -> list[str]:
    """A bare number is a mark only in a list that counts 1, 2: "50 Cent" is a name."""
    numbers = [int(found[1]) for line in lines if (found := BARE_NUMBER.match(line))]
    if numbers[:2] != [1, 2]:
        return lines
    return [line if MARK.match(line) else _mark_number(line) for line in lines]


def _mark_number(line: str) -> str:
    found = BARE_NUMBER.match(line)
    return f"{found[1]}. {line[found.end() :]}" if found else line


def _first_entry(lines: list[str]) -> int:
    """The index of the first line with a name. The lines above it are a heading."""
    # A chat writes *bold* with the sign that also marks a list.
    marks = [
        (index, found[0])
        for index, line in enumerate(lines)
        if (found := MARK.match(line)) and not (line[0] == "*" and line.count("*") > 1)
    ]
    if len(marks) > 1:
        index, mark = marks[0]
        number = re.search(r"\d+", mark)
        if (int(number[0]) == 1) if number else (len(marks) > index):
            return index
    return int(len(lines) > 1 and lines[0].endswith(":"))


def names_in(line: str) -> list[str]:
    entries = NEXT_NUMBER.split(line) if MARK.match(line) else [line]
    names = []
    for index, part in enumerate(part for entry in entries for part in SEPARATOR.split(entry)):
        words = " ".join(part.split())
        mark = MARK.match(words)
        is_bold = mark and "*" in mark[0] and words.endswith("*")
        words = words[mark.end() if mark else 0 : -1 if is_bold else None]
        words = PHONE_NUMBER.sub("", words.removeprefix("@"))
        # The space lets the "and" of "Anna, Bruno, and Carla" be found.
        names += AND.split(f" {words}" if index else LEADING_AND.sub("", words))
    return [name.strip() for name in names if name.strip()]
