import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

LOCALE = Path(__file__).parent.parent / "scorekeeper" / "locale"


def tags_in(texts):
    return {
        tag
        for text in ([texts] if isinstance(texts, str) else texts)
        for tag in re.findall(r"<[^>]*>", text)
    }


@pytest.mark.parametrize("language", ["it", "ro"])
def test_a_translation_has_the_markup_of_its_source(language):
    with (LOCALE / language / "LC_MESSAGES" / "django.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert len(messages) > 1000
    assert [each.id for each in messages if tags_in(each.id) != tags_in(each.string)] == []
