"""The screens whose buttons are tapped: every page as it opens, and states that take some steps."""

from pathlib import Path
from typing import NamedTuple

from tests.support.routes import COST, DETAILS, DINNER, DRAW, RULES

CLUB_FILE = (Path(__file__).parents[3] / "releases/1.0.0/club.json").read_bytes()
TOURNAMENT_FILE = b'{"tournament_format": 1, "variant": "pazza", "entrants": [{"name": "Anna"}]}'
SHEET = b"Anna,Bruno,Carla,Dario,Elena\n2,-1,1,-1,-1\n1,-4,1,1,1\nTotal\n"
PAST = b"Data,Anna,Zeno\n10/01/2025,3,-3\n17/01/2025,-5,5\n"
# For fields that a route's own example leaves out.
TYPED = {"preset_name": "Ours", "arrival": "Zeno", "amount": "0.10"}
OFFLINE, ONLINE, RIVAL = "the signal goes", "the signal returns", "another phone enters a hand"


class Screen(NamedTuple):
    """`{name}` in the path or in what is typed stands for that part of the scene."""

    path: str
    only: str = ""  # a pattern for the kinds of button that are new on this screen
    typed: dict = {}
    file: bytes = b""
    steps: tuple = ()  # selectors to press, and the three events above
    opened_before: tuple = ()  # paths that this phone remembers
    is_busy: bool = False  # the page gets to the first touch only after the second
    finger_at: int = 0  # scrolls the button to this many pixels from the top

    def __str__(self):
        return " > ".join([self.path, *self.steps])


CONTRACT = (".names [title=Anna]", ".names [title=Carla]")
A_HAND = (*CONTRACT, ".results .won")
UNDO = "#undo-bar button:visible:has-text('Undo')"
MORE = "[data-door=more]"
OFFENDER = "[name=offender][value=p0]"
BACK = ".door[open] [data-door=back]"
REFUSED_CALL = (MORE, "[data-door=bid]", BACK, "[value=announce]", BACK)
# The same as the other phone's, since two different hands would be ordered by the clock.
SAME_HAND = (".names [title=Bruno]", *A_HAND[1:])
OVERLAP = (OFFLINE, *SAME_HAND, RIVAL, ONLINE, "#problem :text('Another phone')")
SEND = "main button.primary"
LEAVES = "button:text('Leaves')"
NEW_RULES = RULES | {"preset_name": ""}
NUMBERS = {"number:p0": "1", "number:p1": "1", "sign:p1": "-"}
COUPLE = {"head": "p0", "other": "p1"}
OUR_DINNER = DINNER | {"payer": "{regular}", "sharers": "{debtor}"}
STATES = [
    Screen("{playing}", "Won|Lost|Show the call", steps=CONTRACT),
    Screen("{playing}", "Save as", NUMBERS, steps=(MORE, "[data-door=numbers]")),
    Screen("{playing}", "Save the penalty", steps=(MORE, "[data-door=penalty]", OFFENDER)),
    Screen("{playing}", "Redo|Undo", steps=(UNDO,)),
    Screen("{playing}", "Undo", steps=(OFFLINE, *A_HAND)),
    Screen("{playing}", "Redo", steps=(OFFLINE, *A_HAND, UNDO)),
    Screen("{playing}", "Discard", {"bid": "30"}, steps=(CONTRACT[0], *REFUSED_CALL)),
    Screen("{playing}", "Compare", steps=OVERLAP),
    Screen("{playing}", "That is what", steps=(*OVERLAP, "[data-do=compare]")),
    Screen("{briscola}", "Save the deal", {"points0": "70"}, steps=("[data-door=points]",)),
    Screen("{briscola}", "60 all|Anna"),
    Screen("{playing}hands/{hand}/", "Won"),
    Screen("{playing}costs/", "Save", COST),
    Screen("{with_cost}costs/", "Yes|No", COST, steps=(SEND,)),
    Screen("{ended}money/", "Mark paid|Undo"),
    Screen("{playing}couples/", "Separate", COUPLE, steps=(SEND, "a[href$='couples/']")),
    Screen("{playing}hands/{hand}/insert/", "Won", steps=CONTRACT),
    Screen("{playing}rules/edit/", "From now|For the whole", NEW_RULES, steps=(SEND,)),
    Screen("{playing}players/p1/", "Undo", steps=(LEAVES,)),
    Screen("{playing}players/p1/", "Comes back", steps=(LEAVES, ".away a")),
    Screen("{playing}club/", "Add", {"club": "{club}"}, steps=("button:text('Continue')",)),
    Screen("{ended}"),
    Screen("{ended_in_club}", "Rematch", opened_before=("{owing}",)),
    Screen("{ended}", "Make us a club", opened_before=("{playing}",)),
    Screen("/", "Rematch", opened_before=("{ended}",)),
    Screen("{in_club}club/"),
    Screen("{settled}club/", "Put them", opened_before=("{owing}",)),
    Screen("{covered}settings/", "Change it anyway", {"stake": "2"}, steps=(SEND,)),
    Screen("{owing}players/{newcomer}/edit/", "Remove"),
    Screen("{owing}players/{newcomer}/edit/", "Merge", {"into": "{regular}"}),
    Screen(
        "/new/",
        "Delete for good",
        steps=("#game > summary", "#house-rules summary", "[name=ask_to_forget]"),
    ),
    Screen("/import/", file=SHEET, steps=(SEND,)),
    Screen("{owing}import/", "Import", file=PAST, steps=(SEND,)),
    Screen("{waiting}", "Draw round"),
    Screen("{drawn}", "Start round|Draw again"),
    Screen("{drawn}entrants/{at_six}/", "Swap|Move"),
    Screen("{finished}club/", "Add", {"club": "{club}"}, steps=("button:text('Continue')",)),
    Screen("{cup}", ".*2–1", steps=("#result-k1-1 summary",)),
    Screen("{closed_sheet}", "Go ahead", steps=A_HAND),
    Screen("{set_aside}", "Go ahead", steps=("button[name=match]",)),
    Screen("{owing}start/", "Draw the tables", DRAW),
    Screen("{deleted}"),
    Screen("{late}"),
    Screen("{regretful}evenings/", "Restore"),
    Screen("{regretful}tab/", "Restore"),
    Screen("{owing}tab/costs/", "Save", OUR_DINNER),
    Screen("{owing}tab/", "Restore"),
    Screen("{ended}account/new/", "Keep one account", {"name": "Levanto"}),
    Screen("{rematch}money/", "Mark paid|Mark them all paid"),
    Screen("{part_paid}money/", "Remove"),
    Screen("{playing}payees/p0/", "Save|Use these", DETAILS, opened_before=("{with_cost}",)),
    Screen("{alike}players/", "Yes, it is|No, they|Make a member"),
    Screen("{group}settings/", "Keep a table"),
    Screen("/phone/"),
    Screen("/forget/sessions/{playing_id}/", opened_before=("{playing}",)),
    Screen("/import/", file=TOURNAMENT_FILE, steps=(SEND,)),
    Screen("/import/", file=CLUB_FILE, steps=(SEND,)),
]


def every_screen(scene):
    pages = [
        Screen(scene["paths"][route], typed=scene["forms"][route])
        for route in scene["with_buttons"]
        # A second address of the organiser's main screen.
        if not route.endswith("/tables/")
    ]
    return pages + STATES
