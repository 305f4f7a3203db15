"""For the pages that offer a club's import: `{% load club_import %}`."""

from django import template
from django.http import HttpRequest

from ..access import ClubVisit

register = template.Library()


@register.simple_tag
def kept_clubs(request: HttpRequest) -> list[ClubVisit]:
    return [visit for visit in ClubVisit.remembered(request) if visit.is_keeper]
