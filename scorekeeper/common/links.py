"""Who may do what. A link is the only credential, and each kind of link is a `Visit` subclass."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial, reduce, wraps
from operator import or_
from typing import Any, ClassVar, Generic, Self

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import transaction
from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from .browsers import browser_of
from .errors import Refused
from .forms import Form
from .http import Save, View, opens_page, refusal_page, render_page, see_other, submit
from .idempotency import created_with, digest, form_key
from .keyrings import Opened
from .models import LINK, Bookmark, Stored

LOOPBACK_HOSTS = ("localhost", "127.", "[::1]")


def is_loopback(request: HttpRequest) -> bool:
    return request.get_host().startswith(LOOPBACK_HOSTS)


@dataclass
class Visit(Generic[Stored]):
    """Something stored, as reached by one of its links.

    A subclass names the `model`, and the `route` that a link opens. Views, live updates, the box
    for pasted links and the limit on guessing need no more. Its addresses must start with one
    letter and the link, as in /c/LINK/.
    """

    model: ClassVar[Any]
    route: ClassVar[str]
    link_fields: ClassVar[tuple[str, ...]] = ("keeper_link", "watch_link")  # the best first
    listed_as: ClassVar[str] = ""  # the `Bookmark.kind` under which a device remembers them
    goes_to_trash: ClassVar[bool] = False
    remembers_only_on_main_page: ClassVar[bool] = False

    stored: Stored
    link: str

    @property
    def is_keeper(self) -> bool:
        return self.link == self.stored.keeper_link

    @property
    def url(self) -> str:
        return self.url_of(self.link)

    @property
    def app(self) -> str:
        return self.route.partition(":")[0]

    def page_url(self, route: str, *arguments: object) -> str:
        return reverse(route, args=[self.link, *arguments])

    @classmethod
    def url_of(cls, link: str) -> str:
        return reverse(cls.route, args=[link])

    @classmethod
    def links_of(cls, stored: Stored) -> list[str]:
        return [getattr(stored, name) for name in cls.link_fields]

    @classmethod
    def find(cls, link: str) -> Self | None:
        if not LINK.fullmatch(link):
            return None
        wanted = reduce(or_, (Q(**{name: link}) for name in cls.link_fields))
        stored = cls.model.objects.filter(wanted).first()
        return cls(stored, link) if stored else None

    @classmethod
    def in_trash(cls) -> QuerySet[Stored]:
        """What its keeper can restore."""
        deleted: QuerySet[Stored] = cls.model.with_deleted.exclude(deleted_at=None)
        return deleted

    @classmethod
    def find_deleted(cls, link: str) -> Self | None:
        stored = cls.in_trash().filter(keeper_link=link).first()
        return cls(stored, link) if stored else None

    @classmethod
    def opened_by(
        cls, marks: QuerySet[Bookmark], among: QuerySet[Stored] | None = None
    ) -> QuerySet[Any]:
        """What these bookmarks still open, each with the best of their links as `held_link`."""
        links = marks.values("link")
        best = Case(*(When(**{f"{name}__in": links}, then=F(name)) for name in cls.link_fields))
        listed: QuerySet[Any] = cls.model.objects.all() if among is None else among
        listed = listed.filter(pk__in=marks.values("stored_id")).annotate(held_link=best)
        return listed.filter(held_link__isnull=False)

    @classmethod
    def held(cls, request: HttpRequest, among: QuerySet[Stored] | None = None) -> QuerySet[Any]:
        """`opened_by` for this device's list, the latest opened first."""
        marks = browser_of(request).bookmarks(cls.listed_as)
        opened = marks.filter(stored_id=OuterRef("pk")).order_by("-opened_at").values("opened_at")
        return cls.opened_by(marks, among).order_by(Subquery(opened[:1]).desc())

    @classmethod
    def visits(cls, held: Iterable[Any]) -> list[Self]:
        return [cls(stored, stored.held_link) for stored in held]

    @classmethod
    def remembered(cls, request: HttpRequest, **wanted: object) -> list[Self]:
        return cls.visits(cls.held(request).filter(**wanted))

    @classmethod
    def held_visit(cls, request: HttpRequest, pk: int | None) -> Self | None:
        """That one, by the best link on this device's list."""
        return next(iter(cls.remembered(request, pk=pk)), None) if pk else None

    def remember(self, request: HttpRequest) -> None:
        if opens_page(request):
            browser_of(request).remember(Opened(self.listed_as, self.stored.pk, self.link))

    def sharing(self, request: HttpRequest) -> dict[str, Any]:
        """The context of common/share_links.html."""
        return {
            "watch_url": request.build_absolute_uri(self.url_of(self.stored.watch_link)),
            "keeper_url": self.is_keeper and request.build_absolute_uri(self.url),
            "is_loopback": is_loopback(request),
        }

    def page(
        self, request: HttpRequest, name: str, status: int = 200, /, **context: Any
    ) -> HttpResponse:
        """Renders the template `name`, from the folder of this kind's app."""
        return render_page(request, f"{self.app}/{name}.html", context | {"visit": self}, status)

    def form_page(
        self, request: HttpRequest, name: str, form: Form, save: Save, /, **context: Any
    ) -> HttpResponse:
        """`submit` for a page whose `context` does not depend on the outcome."""
        return submit(form, save, partial(self.page, request, name, **{"form": form} | context))

    def replace_link(self, *, keeper: bool) -> str:
        """Replace the keeper's link or the watch link. Returns the keeper's link."""
        raise NotImplementedError

    def set_deleted(self, is_deleted: bool) -> None:
        """Moves it to the trash, or restores it."""
        raise NotImplementedError

    def check_keeper(self, view: View) -> None:
        """Raises unless this link may use a view that writes, or that only a keeper may see."""
        if not self.is_keeper:
            raise PermissionDenied

    def answer(self, request: HttpRequest, view: View, **arguments: Any) -> HttpResponse:
        """Calls the view, and has the phone remember its link."""
        response = view(request, self, **arguments)
        is_shown = request.method == "GET" and response.status_code == 200
        if is_shown and self.listed_as and not self.remembers_only_on_main_page:
            self.remember(request)
        return response

    @classmethod
    def answer_dead_link(cls, request: HttpRequest, link: str) -> HttpResponse:
        """Raises `Http404`, unless a keeper has deleted it or has just replaced this link."""
        if cls.goes_to_trash and opens_page(request) and LINK.fullmatch(link):
            if replaced := created_with(cls.model, _replacement_key(request, link)):
                return see_other(cls.url_of(replaced.keeper_link))
            if deleted := cls.find_deleted(link):
                return render(request, "common/deleted.html", {"visit": deleted}, status=410)
        raise Http404

    @classmethod
    def view(cls, *methods: str, keeper: bool = False) -> Callable[[View], View]:
        """Give a view the visit for the URL's link. Only a keeper may use any method but GET."""
        allowed = [*methods, "HEAD"] if "GET" in methods else methods

        def decorate(view: View) -> View:
            @wraps(view)
            def checked(request: HttpRequest, link: str, **arguments: Any) -> HttpResponse:
                visit = cls.find(link)
                if visit is None:
                    return cls.answer_dead_link(request, link)
                if request.method not in allowed:
                    return HttpResponseNotAllowed(allowed)
                with timezone.override(visit.stored.time_zone):
                    try:
                        if keeper or request.method not in ("GET", "HEAD"):
                            visit.check_keeper(view)
                        return visit.answer(request, view, **arguments)
                    except Refused as refusal:
                        return refusal_page(request, refusal, visit.url)
                    except (ObjectDoesNotExist, LookupError):
                        if cls.find(link):
                            raise
                        return cls.answer_dead_link(request, link)  # it went during the reading

            return checked

        return decorate


def _replacement_key(request: HttpRequest, old_link: str) -> str:
    """Only the sender of the form knows it, so only a resend can learn the new keeper's link."""
    key = form_key(request)
    return key and digest("replace", old_link, key)


def share(request: HttpRequest, visit: Visit[Any]) -> HttpResponse:
    """The Share page of every kind of link."""
    if request.method != "POST":
        return visit.page(request, "share", **visit.sharing(request))
    if (which := request.POST.get("replace")) not in ("keeper", "watch"):
        raise Refused("which_link", _("Choose the link to replace."))
    with transaction.atomic():
        link = visit.replace_link(keeper=which == "keeper")
        if link != visit.link and (key := _replacement_key(request, visit.link)):
            visit.model.objects.filter(pk=visit.stored.pk).update(creation_key=digest(key))
    # Now, in case the answer never arrives.
    browser_of(request).remember(Opened(visit.listed_as, visit.stored.pk, link))
    if which == "keeper" and visit.remembers_only_on_main_page:
        return see_other(visit.url_of(link))
    return see_other(request.path.replace(visit.link, link))


def delete(request: HttpRequest, visit: Visit[Any], **context: Any) -> HttpResponse:
    """The Delete page of every kind of link. The home page then offers Restore."""
    if request.method != "POST":
        return visit.page(request, "delete", **context)
    visit.remember(request)
    visit.set_deleted(True)
    return see_other(reverse("home"))


def link_kinds() -> dict[str, type[Visit[Any]]]:
    """Each kind of visit, keyed by the prefix of its addresses, such as "/s/"."""
    return {kind.url_of("x").removesuffix("x/"): kind for kind in Visit.__subclasses__()}
