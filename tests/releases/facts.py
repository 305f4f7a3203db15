"""What a server shows of a release's database."""

import json

from scorekeeper.clubs.models import Club, Kind
from scorekeeper.clubs.results.leaderboards import Order
from scorekeeper.clubs.tab import tables_in_play, tabs_of
from scorekeeper.common.idempotency import digest
from scorekeeper.common.models import Keyring
from scorekeeper.play.ledger import ledger_of
from scorekeeper.play.models import SavedPreset, Session
from scorekeeper.play.roster import Roster
from scorekeeper.tournaments.models import Tournament
from tests.clubs.support import Circle
from tests.releases.contents import DEVICE_TOKEN
from tests.tournaments.support import Cup


def session_facts(session):
    roster = Roster(session)
    return {
        "totals": {roster[key].name: total for key, total in roster.totals.items()},
        "payouts": [
            {roster[key].name: payout for key, payout in hand.payouts.items()}
            for hand in session.hands.whole()
        ],
    }


def club_facts(club):
    circle = Circle(club)
    season = club.seasons.first()
    # Up to 1.1.0, a table stayed off the tab until it ended. `owed` has the debts with it.
    in_play = tables_in_play(circle.club).filter(session__on_tab=False).first()
    return {
        "totals": [
            {line.member.name: line.points for line in board.rows} for board in circle.boards()
        ],
        "places": season and circle.board("score", season=season, order=Order.PLACES),
        # Without a name, it is the kitty.
        "debts": [
            [debt.payer and debt.payer.name, debt.payee and debt.payee.name, debt.cents]
            for tab in tabs_of(circle.club, without=in_play)
            for debt in tab.debts
        ],
    }


def tournament_facts(tournament):
    hall = Cup.of(tournament)
    if tournament.has_sides:
        return {"matches": {key: hall.sides(key) for key in hall.state.matches}}
    return {
        "standings": [[place, name, str(score)] for place, name, score in hall.standings],
        "seating": [hall.seating(each.number) for each in hall.state.rounds],
    }


def print_facts():
    facts = {
        "sessions": {
            session.keeper_link: session_facts(session)
            | {
                "links": [session.watch_link, session.recap_link],
                "changes": session.changes.count(),
                "has_contract": bool(session.announced),
                "owed": [[debt.sentence, debt.cents] for debt in ledger_of(Roster(session)).debts],
            }
            for session in Session.objects.order_by("pk")
        },
        "clubs": {
            club.keeper_link: club_facts(club)
            for club in Club.objects.exclude(kind=Kind.CHAIN).order_by("pk")
        },
        "lists": {
            keyring.keeper_link: sorted(keyring.bookmarks.values_list("link", flat=True))
            for keyring in Keyring.objects.filter(devices__token_digest=digest(DEVICE_TOKEN))
        },
        "tournaments": {
            tournament.keeper_link: tournament_facts(tournament)
            | {
                "watch": tournament.watch_link,
                "cards": list(tournament.cards.order_by("number").values_list("link", flat=True)),
            }
            for tournament in Tournament.objects.order_by("pk")
        },
        "presets": list(SavedPreset.objects.values_list("name", "choices")),
    }
    print(json.dumps(facts))


def shown_by(server):
    """The facts, with every export and each session's settlement."""
    facts = json.loads(server.python(f"from {__name__} import print_facts; print_facts()"))
    with server.client() as client:
        for link, session in facts["sessions"].items():
            session["file"] = client.get(f"/s/{link}/export/session.json").json()
            bearer = {"Authorization": f"Bearer {link}"}
            session["settlement"] = client.get("/api/v1/session/settlement", headers=bearer).json()
        for link, club in facts["clubs"].items():
            club["file"] = client.get(f"/c/{link}/export/").json()
        for link, tournament in facts["tournaments"].items():
            bearer = {"Authorization": f"Bearer {link}"}
            tournament["api"] = client.get("/api/v1/tournament/standings", headers=bearer).json()
            tournament["file"] = client.get(f"/t/{link}/export/").json()
    return facts


def addresses_in(facts):
    """A page or more for each link."""
    paths = [f"/c/{link}/{page}" for link in facts["clubs"] for page in ("", "tab/")]
    paths += [f"/p/{link}/" for link in facts.get("lists", {})]
    for link, session in facts["sessions"].items():
        watch, recap = session["links"]
        paths += [f"/s/{link}/?play", f"/s/{watch}/history/", f"/s/{watch}/standings/"]
        paths += [f"/r/{recap}/"]
    for link, tournament in facts.get("tournaments", {}).items():
        paths += [f"/t/{link}/", f"/t/{tournament['watch']}/screen/"]
        paths += [f"/k/{card}/" for card in tournament["cards"]]
    return paths
