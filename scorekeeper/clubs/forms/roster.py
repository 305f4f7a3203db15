"""The roster."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import Form, names_field
from scorekeeper.common.names import NAME_LENGTH

from ..models import Member, Status
from .fields import member_field


class AddMembersForm(Form):
    names = names_field(_("New members"), required=True, rows=2)


class MemberForm(Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    status = forms.TypedChoiceField(
        label=_("In the club as"),
        coerce=Status,
        widget=forms.RadioSelect,
        choices=[
            (Status.MEMBER.value, _("A member")),
            (Status.GUEST.value, _("A guest: left off the leaderboards")),
            (Status.RETIRED.value, _("Retired: keeps past results, but is not offered a seat")),
        ],
    )


class MergeForm(Form):
    def __init__(self, data: QueryDict | None, member: Member) -> None:
        super().__init__(data)
        label = gettext("%(player)s is the same person as") % {"player": member}
        self.fields["into"] = member_field(label, member.club.members.exclude(pk=member.pk))
