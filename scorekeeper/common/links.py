"""Who may do what. A link is the only credential, and each kind of link is a `Visit` subclass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce, wraps
from operator import or_
from typing import Any, ClassVar, Generic, Self

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from .errors import Refused
from .forms import Form
from .http import Save, View, refusal_page, render_page, see_other, submit
from .link_cookies import LINK, keep_links, remembered_links
from .models import Stored

LOOPBACK_HOSTS = ("localhost", "127.", "[::1]")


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
    cookie: ClassVar[str] = ""  # where a phone remembers them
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
    def find_all(cls, links: Sequence[str]) -> list[Self]:
        """The visits for these links, in order. Of two links to one thing, the stronger is used."""
        wanted = reduce(or_, (Q(**{f"{name}__in": links}) for name in cls.link_fields))
        found = []
        for stored in cls.model.objects.filter(wanted):
            held = [link for link in cls.links_of(stored) if link in links]
            found.append((min(map(links.index, held)), cls(stored, held[0])))
        return [visit for _place, visit in sorted(found)]

    @classmethod
    def find(cls, link: str) -> Self | None:
        return next(iter(cls.find_all([link])), None) if LINK.fullmatch(link) else None

    @classmethod
    def remembered(cls, request: HttpRequest) -> list[Self]:
        """The visits for the links in this phone's cookie, the latest first."""
        return cls.find_all(remembered_links(request, cls.cookie))

    def remember(self, request: HttpRequest, response: HttpResponse) -> None:
        links = remembered_links(request, self.cookie)
        if links[:1] != [self.link]:
            # Moved up together, so that a watch link never pushes out its keeper's link.
            held = [link for link in self.links_of(self.stored) if link in links]
            keep_links(
                request, response, self.cookie, self.worth_keeping([self.link, *held, *links])
            )

    def worth_keeping(self, links: list[str]) -> list[str]:
        """Chooses which links to remember. The cookie keeps the first that fit."""
        return links

    def sharing(self, request: HttpRequest) -> dict[str, Any]:
        """The context of common/share_links.html."""
        return {
            "watch_url": request.build_absolute_uri(self.url_of(self.stored.watch_link)),
            "keeper_url": self.is_keeper and request.build_absolute_uri(self.url),
            "is_loopback": request.get_host().startswith(LOOPBACK_HOSTS),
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

    def check_keeper(self, view: View) -> None:
        """Raises unless this link may use a view that writes, or that only a keeper may see."""
        if not self.is_keeper:
            raise PermissionDenied

    def answer(self, request: HttpRequest, view: View, **arguments: Any) -> HttpResponse:
        """Calls the view, and has the phone remember its link."""
        response = view(request, self, **arguments)
        if request.method == "GET" and self.cookie and not self.remembers_only_on_main_page:
            self.remember(request, response)
        return response

    @classmethod
    def view(cls, *methods: str, keeper: bool = False) -> Callable[[View], View]:
        """Give a view the visit for the URL's link. Only a keeper may use any method but GET."""
        allowed = [*methods, "HEAD"] if "GET" in methods else methods

        def decorate(view: View) -> View:
            @wraps(view)
            def checked(request: HttpRequest, link: str, **arguments: Any) -> HttpResponse:
                visit = cls.find(link)
                if visit is None:
                    raise Http404
                if request.method not in allowed:
                    return HttpResponseNotAllowed(allowed)
                with timezone.override(visit.stored.time_zone):
                    try:
                        if keeper or request.method not in ("GET", "HEAD"):
                            visit.check_keeper(view)
                        return visit.answer(request, view, **arguments)
                    except Refused as refusal:
                        return refusal_page(request, refusal, visit.url)

            return checked

        return decorate


def share(request: HttpRequest, visit: Visit[Any]) -> HttpResponse:
    """The Share page of every kind of link."""
    if request.method != "POST":
        return visit.page(request, "share", **visit.sharing(request))
    if (which := request.POST.get("replace")) not in ("keeper", "watch"):
        raise Refused("which_link", _("Choose the link to replace."))
    link = visit.replace_link(keeper=which == "keeper")
    if which == "keeper" and visit.remembers_only_on_main_page:
        return see_other(visit.url_of(link))
    return see_other(request.path.replace(visit.link, link))


def link_kinds() -> dict[str, type[Visit[Any]]]:
    """Each kind of visit, keyed by the prefix of its addresses, such as "/s/"."""
    return {kind.url_of("x").removesuffix("x/"): kind for kind in Visit.__subclasses__()}
