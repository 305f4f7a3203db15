import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support import browser as chromium


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_error_page_is_styled_and_accessible(site, new_phone, scheme):
    phone = new_phone(color_scheme=scheme)
    assert phone.goto(f"{site.url}/nowhere").status == 404
    assert phone.get_by_role("link").bounding_box()["height"] >= 44
    assert Axe().run(phone).response["violations"] == []


def test_the_test_host_name_is_an_insecure_origin(site, phone):
    assert phone.goto(f"{site.insecure_url}/nowhere").status == 404
    assert phone.evaluate("isSecureContext") is False


def test_an_inline_script_is_blocked_and_noticed(site, browsers):
    faults = []
    with browsers(whole=False).new_context() as context:
        chromium.collect_faults(context, faults)
        page = context.new_page()
        page.goto(f"{site.url}/nowhere")
        with page.expect_console_message():
            page.evaluate(
                """document.head.append(
                    Object.assign(document.createElement("script"), {text: "window.ran = true"})
                )"""
            )
        assert page.evaluate("window.ran") is None
    assert len(faults) == 1
