"""No button drops what was typed or answered, and no hidden field stops a form."""

import pytest

from scorekeeper.clubs.models import Club
from scorekeeper.play.models import SavedPreset, Session
from tests.clubs.support import Circle
from tests.support.forms import fields_of, text_of
from tests.support.pages import press
from tests.support.play import FIVE
from tests.support.sessions import new_session, url_of

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["new session", "session", "club"])
def editor_url(request):
    if request.param == "new session":
        return "/new/"
    if request.param == "session":
        return url_of(new_session(), "rules/edit/")
    return f"{Circle().url}rules/"


def rules_stored():
    return [*Session.objects.values_list("rule_sets"), *Club.objects.values_list("rules")]


def test_enter_in_the_presets_name_saves_the_preset_and_nothing_else(client, editor_url):
    typed = {"names": ", ".join(FIVE), "cappotto": "7", "preset_name": "Bar Sport"}
    form, before = fields_of(client.get(editor_url), "rules_for") | typed, rules_stored()
    page = client.post(editor_url, form, follow=True)
    assert SavedPreset.objects.get(name="Bar Sport").choices["cappotto"] == 7
    assert rules_stored() == before
    client.post(editor_url, fields_of(page, "rules_for"))
    assert rules_stored() != before


def test_a_presets_name_outlasts_a_tap_on_a_preset_and_a_refusal(client, editor_url):
    page = client.get(editor_url)
    form = fields_of(page, "rules_for") | {"preset_name": "Bar Sport"}
    for button, typed in (("60 loses, top value from 101", {}), ("Save preset", {"cappotto": "x"})):
        answer = press(client, page, button, form | typed)
        assert fields_of(answer, "rules_for")["preset_name"] == ["Bar Sport"]
    assert not SavedPreset.objects.exists()


def test_deleting_a_preset_asks_first(client, editor_url):
    page = client.get(editor_url)
    form = fields_of(page, "rules_for")
    page = press(client, page, "Save preset", form | {"preset_name": "Ours"})
    question = press(client, page, "Delete “Ours”", form)
    assert SavedPreset.objects.exists()
    press(client, question, "Keep the preset", form)
    assert SavedPreset.objects.exists()
    press(client, question, "Delete for good", form)
    assert not SavedPreset.objects.exists()


ANSWERS = {"tie": ["draw"], "double_after": ["void"]}


@pytest.mark.parametrize("preset", ["Usual", "Plain"])
def test_a_preset_keeps_the_answers_on_which_it_is_silent(client, editor_url, preset):
    page = client.get(editor_url)
    page = press(client, page, preset, fields_of(page, "rules_for") | ANSWERS)
    assert ANSWERS.items() <= fields_of(page, "rules_for").items()


def test_a_preset_says_which_answer_it_changes(client, editor_url):
    page = client.get(editor_url)
    page = press(
        client, page, "60 loses, top value from 101", fields_of(page, "rules_for") | ANSWERS
    )
    form = fields_of(page, "rules_for")
    assert "Changed by the preset. Who wins at 60–60: The defenders" in text_of(page)
    assert (form["tie"], form["double_after"]) == (["defenders"], ["void"])


def test_choosing_the_game_after_answering_keeps_the_answers(client):
    form = fields_of(client.get("/new/"), "rules_for") | ANSWERS | {"variant": "monte"}
    form = fields_of(client.post("/new/preview/", form), "rules_for")
    assert form["rules_for"] == ["monte"]
    assert ANSWERS.items() <= form.items()


@pytest.mark.parametrize(
    "left_over", [{"ending": "", "ending_value": "1:30"}, {"stake": "", "cap": "five"}]
)
@pytest.mark.parametrize("is_new", [True, False])
def test_a_field_that_no_longer_applies_does_not_stop_a_session(client, is_new, left_over):
    url = "/new/" if is_new else url_of(new_session(), "settings/")
    form = fields_of(client.get(url), "stake") | {"names": ", ".join(FIVE), "title": "Friday"}
    client.post(url, form | left_over)
    assert [session.title for session in Session.objects.all()] == ["Friday"]


@pytest.mark.parametrize("is_new", [True, False])
def test_a_limit_on_losses_without_a_stake_does_not_stop_a_club(client, is_new):
    url = "/clubs/new/" if is_new else f"{Circle().url}settings/"
    client.post(url, fields_of(client.get(url), "stake") | {"name": "Bar", "cap": "five"})
    assert [club.name for club in Club.objects.all()] == ["Bar"]


def test_reading_a_sheets_numbers_the_other_way_keeps_what_was_typed(client):
    preview = client.post("/import/", {"content": "QSxCLEMKMiwtMSwtMQo="})
    form = fields_of(preview, "content")
    page = press(client, preview, "Read it again", form | {"title": "Friday", "numbers": "totals"})
    assert page.context["sheet"].report.settings["numbers"] == "totals"
    assert fields_of(page, "title")["title"] == ["Friday"]
