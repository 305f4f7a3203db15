import pytest

from scorekeeper.scoring import VARIANTS, Fault, RuleError, make_rules, rules_as_dict
from scorekeeper.scoring.house import presets_for


@pytest.mark.parametrize(
    ("variant", "rules", "fault"),
    [
        ("chiamata", {"capotto": 2}, Fault.UNKNOWN_RULE),
        ("chiamata", {"target": 100}, Fault.RULE_NOT_OFFERED),
        ("rotonda", {"carichi": True}, Fault.RULE_NOT_OFFERED),
        ("pazza", {"tie": "caller"}, Fault.RULE_NOT_OFFERED),
        ("pazza", {"must_exceed": True}, Fault.RULE_NOT_OFFERED),
        ("pazza_siciliana", {"sit_out": "spaced"}, Fault.RULE_NOT_OFFERED),
        ("briscola", {"target": 100}, Fault.RULE_NOT_OFFERED),
        ("pazza", {"double_after": ["draw"]}, Fault.NOT_ONE_OF),
        ("chiamata", {"tie": ["caller"]}, Fault.NOT_ONE_OF),
        ("chiamata", {"in_mano": 1}, Fault.NOT_ONE_OF),
        ("chiamata", {"cappotto": True}, Fault.NOT_IN_RANGE),
        ("chiamata", {"cappotto": 11}, Fault.NOT_IN_RANGE),
        ("chiamata", {"raise_from": [81, 71]}, Fault.BANDS_MUST_RISE),
        ("chiamata", {"raise_from": [62, 63, 64, 65, 66, 67]}, Fault.NOT_A_LIST),
        ("chiamata", {"units": [1, 2]}, Fault.TOO_FEW_UNITS),
        ("marianna", {"marriage_values": [20, 40]}, Fault.FOUR_MARRIAGE_VALUES),
    ],
)
def test_a_bad_rule_is_refused_by_name(variant, rules, fault):
    with pytest.raises(RuleError) as refusal:
        make_rules(VARIANTS[variant], rules)
    assert (refusal.value.field, refusal.value.code) == (*rules, fault)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_spelled_out_rules_and_presets_read_back_the_same(variant):
    for choices in [{}, *(preset.choices for preset in presets_for(variant))]:
        rules = make_rules(variant, choices)
        assert make_rules(variant, rules_as_dict(variant, rules)) == rules


def test_the_presets_that_ship():
    assert {preset.key: preset.choices for preset in presets_for(VARIANTS["chiamata"])} == {
        "pagat": {"tie": "defenders", "raise_from": [71, 81, 91, 101]},
        "tournament": {
            "tie": "defenders",
            "carichi": False,
            "raise_from": [71, 81],
            "double_after": ["void"],
        },
        "plain": {"raise_from": []},
    }
    assert presets_for(VARIANTS["rotonda"])[-1].choices == {"in_mano_units": [2, 3, 4, 5, 6, 7]}
    assert presets_for(VARIANTS["cavalieri"])[1].choices["raise_from"] == [70, 81]
