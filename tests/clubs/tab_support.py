"""A club's kitty and households, with people named by their names. None is the kitty."""

from scorekeeper.clubs import services
from scorekeeper.clubs.tab import tabs_of
from tests.clubs.support import Circle


class Treasury(Circle):
    def kitty_evening(self, *entries, **options):
        return self.evening(*entries, **{"stake_cents": 100, "kitty": True} | options)

    def kitty(self, currency="EUR"):
        return next(tab.kitty for tab in tabs_of(self.club) if tab.currency == currency)

    def kitty_debts(self, currency="EUR"):
        return [
            (debt.payer and debt.payer.name, debt.payee and debt.payee.name, debt.cents)
            for debt in self.kitty(currency).debts
        ]

    def id(self, name):
        return name and super().id(name)

    def spend(self, label, cents, *guard, currency="EUR", **options):
        return services.spend_from_kitty(self.club, label, cents, currency, *guard, **options)

    def join(self, head, other):
        services.join_households(self.club, self.id(head), self.id(other))

    def households(self):
        others = self.club.members.exclude(settles_through=None)
        return dict(others.values_list("name", "settles_through__name"))
