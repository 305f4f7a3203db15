"""The sentences that both the server and a phone without a signal say. Each is asked for by name.

A sentence that only the server says stays in its own module, and one in markup in its template.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

SINGULAR = {
    # Hands
    "hand_number": _("Hand %(number)d"),
    "row_passed": _("Everybody passed"),
    "row_void": _("A monte"),
    "row_adjustment": _("Adjustment"),
    "adjustment_of": _("Adjustment: %(amounts)s"),
    "penalty": _("Penalty"),
    "calls_with": _("%(caller)s with %(partner)s"),
    "calls_alone": _("%(caller)s in mano"),
    "calls_carichi": _("%(caller)s a carichi"),
    "result_won": _("won"),
    "result_lost": _("lost"),
    "result_draw": _("60–60, a draw"),
    "took": _("took %(points)s"),
    "bid": _("bid %(bid)s"),
    "cappotto": _("cappotto"),
    "card": _("%(rank)s of %(suit)s"),
    "called_out": _("%(name)s called out"),
    "deals": _("%(dealer)s deals"),
    "deals_and_sits_out": _("%(dealer)s deals and sits out"),
    # News
    "hand_told": _("Hand %(number)d: %(what)s."),
    "won_with": _("%(caller)s called, and won with %(partner)s"),
    "lost_with": _("%(caller)s called, and lost with %(partner)s"),
    "won_alone": _("%(caller)s won alone"),
    "lost_alone": _("%(caller)s lost alone"),
    "was_cappotto": _("Cappotto"),
    "called_out_short": _("%(names)s called out with only %(score)s, and loses the game"),
    "match_under_way": _("The match is under way"),
    "game_under_way": _("The game is under way"),
    "all_level": _("All level"),
    "no_hands_yet": _("No hands yet"),
    "you_won": _("You won, %(name)s!"),
    "you_lead": _("You lead, %(name)s"),
    "your_place": _("%(name)s: place %(place)d of %(count)d"),
    "you_sat_out": _("You sat out the last hand"),
    "your_last_hand": _("Your last hand: %(payout)s"),
    # The agreed end
    "time_is_up": _("Time is up. Finish this hand, then end the evening."),
    "time_is_up_at_table": _("Time is up. Finish this hand."),
    "match_is_over": _(
        "The match is over, won by %(names)s. If that is wrong, tap Undo. For the next one, scan "
        "the card."
    ),
    "playing_to": _("Playing to %(goal)d"),
    "that_was_the_last": _("That was the last hand."),
    # Changes
    "new_evening": _("Evening started"),
    "rematch_started": _("Rematch started"),
    "hand_saved": _("Hand %(number)d saved"),
    "hand_corrected": _("Hand %(number)d corrected"),
    "hand_removed": _("Hand %(number)d removed"),
    "now_called": _("%(old)s is now called %(new)s"),
    "is_short_for": _("%(name)s is %(short)s for short"),
    "is_no_longer": _("%(name)s is no longer %(short)s"),
    "order_is_now": _("The order is now %(names)s"),
    "deals_next": _("%(dealer)s deals next"),
    "cost_saved": _("Cost saved"),
    "cost_removed": _("Cost removed"),
    "payment_removed": _("Payment removed"),
    "evening_ended": _("Evening ended"),
    "evening_reopened": _("Evening reopened"),
    "settings_changed": _("Settings changed"),
    "taken_back": _("Taken back"),
    "undone": _("Undone: %(what)s"),
    "redone": _("Redone: %(what)s"),
    # What Undo and Redo take back
    "the_hand": _("hand %(number)d"),
    "the_passed": _("the pass"),
    "the_void": _("the hand a monte"),
    "the_adjustment": _("the adjustment"),
    "the_correction": _("the correction"),
    "the_removal": _("the removal"),
    "the_end": _("the end"),
    "the_reopening": _("the reopening"),
    "the_contract": _("the call"),
    "the_table": _("the seats"),
    "the_lineups": _("the dealers"),
    "the_rules": _("the rules"),
    "the_settings": _("the settings"),
    "the_cost": _("the cost"),
    "the_payment": _("the payment"),
    "the_households": _("the couples"),
    # Debts
    "kitty": _("Kitty"),
    "owes": _("%(payer)s owes %(payee)s %(amount)s"),
    "owes_kitty": _("%(payer)s owes the kitty %(amount)s"),
    "owes_by_kitty": _("The kitty owes %(payee)s %(amount)s"),
    "pays": _("%(payer)s pays %(payee)s"),
    "pays_kitty": _("%(payer)s pays the kitty"),
    "pays_by_kitty": _("The kitty pays %(payee)s"),
    "paid": _("%(payer)s paid %(payee)s %(amount)s"),
    "paid_kitty": _("%(payer)s put %(amount)s in the kitty"),
    "paid_by_kitty": _("The kitty gave %(payee)s back %(amount)s"),
    "settles_for": _("%(name)s settles for %(others)s too"),
    "pays_for": _("%(name)s pays for %(others)s too"),
    "collects_for": _("%(name)s collects for %(others)s too"),
    "you_owe": _("You owe %(name)s %(amount)s"),
    "you_owe_together": _("You and %(others)s owe %(name)s %(amount)s"),
    "you_owe_kitty": _("You owe the kitty %(amount)s"),
    "you_owe_kitty_together": _("You and %(others)s owe the kitty %(amount)s"),
    "owes_you": _("%(name)s owes you %(amount)s"),
    "owes_you_together": _("%(name)s owes you and %(others)s %(amount)s"),
    "kitty_owes_you": _("The kitty owes you %(amount)s"),
    "all_paid": _("All paid"),
    "who_pays_whom": _("Who pays whom"),
    "gone_on_account": _("What is unpaid here has gone on a running account."),
    "all_evenings_together": _("All your evenings together"),
    "account_unknown": _("This evening alone. It goes on the account once there is a connection."),
    # Each person's account
    "a_point": _("%(amount)s a point"),
    "cards_times_stake": _("Cards %(points)s × %(stake)s"),
    "evened_out": _("Evened out among those who played"),
    "limit_on_losses": _("Limit on losses"),
    "left_in_kitty": _("Left in the kitty"),
    "rounding": _("Rounding to coins"),
    "paid_for": _("Paid for %(label)s"),
    "paid_the_bill": _("Paid the bill"),
    "share_of_bill": _("Share of the bill"),
    "paid_for_costs": _("Paid for shared costs"),
    "share_of_costs": _("Share of the costs"),
    "already_paid": _("Already paid"),
    "already_received": _("Already received"),
    "put_in_kitty": _("Put in the kitty"),
    "for_name": _("For %(name)s"),
    "settled_through": _("Settled through %(name)s"),
    "taken_as_settled": _("Taken as settled"),
    "other_evenings": _("Other evenings and costs"),
    "everybody_else": _("Everybody else"),
    "lost_at_cards": _("Lost at cards"),
    "rest_of_account": _("The rest of the account"),
    "everybodys_account": _("Everybody's account"),
    # Costs
    "shared_costs": _("Shared costs"),
    "shared_bill": _("Shared bill"),
    "paid_by_for": _("Paid by %(name)s, for %(people)s"),
    "everybody": _("everybody"),
    "the_last": _("whoever comes last"),
    "those_ticked": _("Those ticked"),
    "no_longer_at_table": _("No longer at the table: %(names)s"),
    # Refusals
    "empty_name": _("A name cannot be empty."),
    "named_twice": _("Two people are called %(player)s. Add an initial to tell them apart."),
    "too_long": _("“%(start)s…” is longer than %(most)d characters."),
    "too_many_people": _("An evening holds at most %(most)d people."),
    "short_name_taken": _("“%(short)s” already stands for %(name)s. Choose another short name."),
    "swap_two": _("Choose the two people who swap seats."),
    "not_positive": _("Enter an amount above zero."),
    "above_zero": _("Enter a number above zero."),
    "more_than_due": _("That is more than the %(amount)s still to pay."),
    "choose_who_paid": _("Choose who paid."),
    "nobody_shares": _("Choose who shares this cost."),
    "say_the_stake": _("Say what a point is worth."),
    "date_to_come": _("That date has not come yet."),
    "removed": _("That has been removed."),
    "stale": _(
        "Somebody changed this while you were looking at it. Check it, then try"
        " again to replace their change."
    ),
    "rules_need_connection": _("These house rules need a connection. Choose one of the presets."),
    "cannot_store": _("This browser cannot store an evening, so starting one needs a connection."),
}
PLURAL: dict[str, Callable[[int], str]] = {
    "hands": lambda count: ngettext("%(count)d hand", "%(count)d hands", count),
    "wins": lambda count: ngettext("%(names)s wins", "%(names)s win", count),
    # Translators: counted by the names, so that the dealer can head their list.
    "sits_out_with": lambda count: ngettext(
        "%(dealer)s deals, and sits out with %(names)s",
        "%(dealer)s deals, and sits out with %(names)s",
        count,
    ),
    "others_sit_out": lambda count: ngettext(
        "%(dealer)s deals. %(names)s sits out", "%(dealer)s deals. %(names)s sit out", count
    ),
    "wins_game": lambda count: ngettext(
        "%(names)s wins the game, %(score)s", "%(names)s win the game, %(score)s", count
    ),
    "wins_match": lambda count: ngettext(
        "%(names)s wins the match, %(score)s", "%(names)s win the match, %(score)s", count
    ),
    "wins_with_total": lambda count: ngettext(
        "%(names)s wins, %(total)s", "%(names)s win, %(total)s", count
    ),
    "leads_with_total": lambda count: ngettext(
        "%(names)s leads, %(total)s", "%(names)s lead, %(total)s", count
    ),
    "won_of_calls": lambda count: ngettext(
        "won %(won)d of %(played)d call", "won %(won)d of %(played)d calls", count
    ),
    "won_of_matches": lambda count: ngettext(
        "won %(won)d of %(played)d match", "won %(won)d of %(played)d matches", count
    ),
    "won_of_games": lambda count: ngettext(
        "won %(won)d of %(played)d game", "won %(won)d of %(played)d games", count
    ),
    "time_left": lambda count: ngettext("%(time)s left", "%(time)s left", count),
    "reached": lambda count: ngettext(
        "%(names)s reached %(goal)d, and has won!",
        "%(names)s reached %(goal)d, and have won!",
        count,
    ),
    "first_to_matches": lambda count: ngettext(
        "First to win %(goal)d match", "First to win %(goal)d matches", count
    ),
    "first_to_games": lambda count: ngettext(
        "First to win %(goal)d game", "First to win %(goal)d games", count
    ),
    "hands_left": lambda count: ngettext("%(count)d hand left", "%(count)d hands left", count),
    "deals_left": lambda count: ngettext(
        "Last round: %(count)d deal left", "Last round: %(count)d deals left", count
    ),
    "the_last_few": lambda count: ngettext("the last %(count)d", "the last %(count)d", count),
    "buying": lambda count: ngettext("%(names)s is buying", "%(names)s are buying", count),
}
# A count in each category of Intl.PluralRules that English, Italian or Romanian has.
EXAMPLE_COUNTS = {"one": 1, "few": 2, "other": 20}


def say(name: str, count: int | None = None) -> str:
    """Translated, with its placeholders still to fill in."""
    return str(SINGULAR[name]) if count is None else PLURAL[name](count)


def say_lazily(name: str) -> "StrPromise":
    return SINGULAR[name]


def plural_forms(sentence: Callable[[int], str]) -> dict[str, str]:
    return {category: sentence(count) for category, count in EXAMPLE_COUNTS.items()}


def translated() -> dict[str, str | dict[str, str]]:
    plurals = {name: plural_forms(sentence) for name, sentence in PLURAL.items()}
    return {**{name: say(name) for name in SINGULAR}, **plurals}
