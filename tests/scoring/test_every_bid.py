"""Every bid, pile and side of every calling game, against the rulebook's tables typed out anew."""

import pytest

from scorekeeper.scoring import VARIANTS, RuleError
from tests.scoring.table import Table

PILES = [points for points in range(121) if points not in (1, 119)]

# top of the band: (caller, partner, defender), (caller alone, defender)
CLASSIC = {
    70: ((2, 1, -1), (4, -1)),
    80: ((4, 2, -2), (8, -2)),
    90: ((6, 3, -3), (12, -3)),
    100: ((8, 4, -4), (16, -4)),
    110: ((10, 5, -5), (20, -5)),
    120: ((12, 6, -6), (24, -6)),
}
CAVALIERI = {top: pays for top, pays in CLASSIC.items() if top > 70}
ROTONDA = {
    70: ((4, 2, -2), (8, -2)),
    80: ((6, 3, -3), (8, -2)),
    90: ((8, 4, -4), (12, -3)),
    100: ((10, 5, -5), (16, -4)),
    110: ((12, 6, -6), (20, -5)),
    120: ((14, 7, -7), (24, -6)),
}
MONTE = {
    70: ((3, 1, -1), (5, -1)),
    80: ((6, 2, -2), (10, -2)),
    90: ((9, 3, -3), (15, -3)),
    100: ((12, 4, -4), (20, -4)),
    110: ((15, 5, -5), (25, -5)),
    120: ((18, 6, -6), (30, -6)),
}
# variant: players, lowest bid, table, whether 60 wins an unraised hand
GAMES = {
    "chiamata": ("ABCDE", 61, CLASSIC, True),
    "subito_al_due": ("ABCDE", 61, CLASSIC, True),
    "cavalieri": ("ABCDE", 70, CAVALIERI, False),
    "rotonda": ("ABCDE", 61, ROTONDA, False),
    "monte": ("ABCDEF", 61, MONTE, False),
}
PAZZE = [
    ("pazza", "ABCDE", 61),
    ("pazza_siciliana", "ABCDE", 81),
    ("pazza_siciliana", "ABCDEF", 81),
]


def test_no_calling_game_is_left_out():
    calling = {key for key, variant in VARIANTS.items() if variant.is_calling}
    assert calling == {*GAMES, *(variant for variant, _, _ in PAZZE)}


@pytest.mark.parametrize("variant", GAMES)
def test_every_hand_pays_its_band(variant):
    players, lowest, bands, sixty_wins = GAMES[variant]
    table = Table(variant, players)
    for bid in range(lowest, 121):
        paired, alone = bands[min(top for top in bands if top >= bid)]
        for points in PILES:
            won = points >= bid or (sixty_wins and (bid, points) == (61, 60))
            times = (1 if won else -1) * (2 if points in (0, 120) else 1)
            for partners, pays in (("B", paired), ("", alone)):
                expected = [*pays, *[pays[-1]] * (len(players) - len(pays))]
                row = table.play("A", partners, bid=bid, points=points)
                assert [row.payouts[p] for p in players] == [times * n for n in expected]


@pytest.mark.parametrize(("variant", "players", "lowest"), PAZZE)
def test_every_hand_of_pazza_pays_its_bid_or_its_shortfall(variant, players, lowest):
    table = Table(variant, players)
    for bid in range(lowest, 121):
        for partners in ["", "B", "BC"] if bid == 120 else ["", "B"]:
            side = 1 + len(partners)
            for points in PILES:
                if points >= bid:
                    ours, theirs = (2 * bid if side == 1 else bid), 0
                else:
                    ours, theirs = points - bid, 120 - points
                row = table.play("A", partners, bid=bid, points=points)
                expected = [ours] * side + [theirs] * (len(players) - side)
                assert [row.payouts[p] for p in players] == expected


@pytest.mark.parametrize("variant", ["chiamata", "subito_al_due"])
def test_every_carichi_needs_61_and_pays_as_in_mano(variant):
    table = Table(variant)
    for points in PILES:
        caller = {0: -8, 120: 8}.get(points, 4 if points > 60 else -4)
        row = table.play("A", "", carichi=True, points=points)
        assert row.payouts == {"A": caller, **dict.fromkeys("BCDE", -caller // 4)}


@pytest.mark.parametrize(
    ("variant", "players", "lowest"), [(key, *game[:2]) for key, game in GAMES.items()] + PAZZE
)
def test_bids_outside_the_range_are_refused(variant, players, lowest):
    for bid in (lowest - 1, 121):
        with pytest.raises(RuleError) as refusal:
            Table(variant, players).play(bid=bid, points=100)
        assert (refusal.value.field, refusal.value.values) == ("bid", {"low": lowest, "high": 120})
