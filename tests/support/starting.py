"""Starting a session in the browser the way a player does. Pages are in English."""

FIVE = ["Anna", "Bruno", "Carla", "Dario", "Elena"]
SEVEN = [*FIVE, "Fabio", "Gina"]
NINE = [*SEVEN, "Ivo", "Lia"]


def start_session(page, url, names=FIVE, *, variant=None, stake=None):
    """Go from the home page to the main screen, and return the keeper's address."""
    page.goto(url)
    page.get_by_role("link", name="New session").click()
    page.get_by_label("Who is playing").fill("\n".join(names))
    if variant:
        page.locator(f"[name=variant][value={variant}]").check()
        page.locator(f"[name=rules_for][value={variant}]").wait_for(state="attached")
    if stake:
        page.get_by_label("Stake for one point").fill(stake)
    page.get_by_role("button", name="Start", exact=True).click()
    wait_for_entry(page)
    return page.url


def wait_for_entry(page):
    page.locator(".entry.enhanced").wait_for()
