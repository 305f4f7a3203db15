"""The worked evenings in tests/cases: NAME.json, and in NAME.expected.json what it scores."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "cases"
CASES = sorted(path.name.removesuffix(".expected.json") for path in FOLDER.glob("*.expected.json"))


def case_file(name):
    return FOLDER / f"{name}.json"


def read_case(name):
    paths = (case_file(name), FOLDER / f"{name}.expected.json")
    return tuple(json.loads(path.read_text()) for path in paths)


def comparable(result):
    """A result as the cases state it: equally short sets of transfers count as the same."""
    result = dict(result)
    if "transfers" in result:
        left = dict(result["balances"])
        for transfer in result["transfers"]:
            left[transfer["from"]] += transfer["cents"]
            left[transfer["to"]] -= transfer["cents"]
        assert not any(left.values())
        result["transfer_count"] = len(result.pop("transfers"))
    return result
