"""The three leagues' rules as a club's secretary would apply them, with none of the app's code.

A night is {"tables": [{person: line}], "jokers": [...], "bonuses": {...}}, and a line is a dict
of `points`, `hands_won`, `calls` and `as_partner`. Scores are fractions.
"""

from fractions import Fraction


def place_among(own, everybody):
    return 1 + len([other for other in everybody if other > own])


def five_to_one(night, person):
    score = 0
    for table in night["tables"]:
        if person in table:
            place = place_among(table[person]["points"], [x["points"] for x in table.values()])
            score += max(0, 6 - place)
    return score


def places_and_a_tenth(night, person):
    score = Fraction(0)
    for table in night["tables"]:
        if person in table:
            keys = {who: [x["points"], x["calls"], x["as_partner"]] for who, x in table.items()}
            place = place_among(keys[person], keys.values())
            score += {1: 14, 2: 10, 3: 7, 4: 4, 5: 1}.get(place, 0)
            score += Fraction(table[person]["points"], 10)
    return score


def grand_prix(night, person, has_joker):
    sums = {}
    for table in night["tables"]:
        for who, line in table.items():
            sums[who] = sums.get(who, 0) + line["points"]
    if person not in sums:
        return 0
    prizes = [25, 18, 15, 12, 10, 8, 6, 4, 2, 1] + [0] * len(sums)
    prize = prizes[place_among(sums[person], sums.values()) - 1]
    return 5 + prize + (prize if has_joker else 0)


def came(night, person):
    return any(person in table for table in night["tables"])


def season_score(preset, nights, person):
    bonuses = [night["bonuses"].get(person, 0) for night in nights]
    if preset != "grand_prix":
        rule = {"five_to_one": five_to_one, "places_and_a_tenth": places_and_a_tenth}[preset]
        return sum(rule(night, person) for night in nights) + sum(bonuses)
    asked = [
        n for n, night in enumerate(nights) if person in night["jokers"] and came(night, person)
    ]
    scores = [
        grand_prix(night, person, [n] == asked[:1]) + bonuses[n] for n, night in enumerate(nights)
    ]
    while len(scores) > 10:
        scores.remove(min(scores))
    return sum(scores)


def board(preset, nights, members):
    """{person: (place, score)}. Ties go to hands won, then to calls."""
    keys = {}
    for person in members:
        if any(came(night, person) or person in night["bonuses"] for night in nights):
            lines = [t[person] for night in nights for t in night["tables"] if person in t]
            won, calls = (sum(line[name] for line in lines) for name in ("hands_won", "calls"))
            keys[person] = [season_score(preset, nights, person), won, calls]
    return {person: (place_among(key, keys.values()), key[0]) for person, key in keys.items()}
