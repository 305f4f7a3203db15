from scorekeeper.scoring import Call, Result, get_variant, make_rules, open_table, score_row


class Table:
    """A table that remembers what was played. Each letter of `players` is a person."""

    def __init__(self, variant="chiamata", players="ABCDE", **rules):
        game = get_variant(variant)
        self.now = open_table(game, make_rules(game, rules), list(players))

    def write(self, entry):
        row = score_row(self.now, entry)
        self.now = row.after
        return row

    def play(self, caller="A", partners="B", result=None, **fields):
        result = Result(result) if result else None
        return self.write(Call(caller=caller, partners=tuple(partners), result=result, **fields))
