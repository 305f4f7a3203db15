"""Sessions made and read through the API, so that a test's taps are only those that it is about."""

from tests.support.play import FIVE, wait_for_entry


class ApiSession:
    def __init__(self, site, players=FIVE, variant="chiamata", *, stake=None, **rules):
        self.site = site
        wanted = {"variant": variant, "players": list(players), "rules": rules, "stake": stake}
        with site.client() as client:
            self.link = client.post("/api/v1/sessions", json=wanted).json()["keeper_link"]
        self.url = f"{site.url}/s/{self.link}/"

    def ask(self, method, path, **options):
        with self.site.client(headers={"Authorization": f"Bearer {self.link}"}) as client:
            return client.request(method, f"/api/v1/session{path}", **options).raise_for_status()

    def play(self, **row):
        return self.ask("POST", "/hands", json=row).json()["id"]

    @property
    def hands(self):
        return self.ask("GET", "/hands").json()["hands"]

    @property
    def dealer(self):
        return self.ask("GET", "").json()["dealer"]

    def open_on(self, page, path=""):
        page.goto(self.url + path)
        wait_for_entry(page)
        return page
