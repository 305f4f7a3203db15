"""Creating something large in many short transactions, and still all or nothing.

Nobody has a link to what a job makes until its last step. Until then it is listed as `Unfinished`,
so that it can be deleted after a failure, or by a later job after a kill.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import islice
from typing import Any

from django.apps import apps
from django.db import Error, IntegrityError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from .errors import Refused
from .idempotency import created_with, digest
from .models import Linked, Row, Stored, Unfinished
from .transactions import BatchedTransactions

ROWS_AT_ONCE = 300
ABANDONED_AFTER = timedelta(minutes=10)


class Job:
    def __init__(self, record: Unfinished, batches: BatchedTransactions) -> None:
        self._record = record
        self._stored = Unfinished.objects.filter(pk=record.pk, is_given_up=False)
        self._batches = batches

    @contextmanager
    def step(self, *, is_last: bool = False) -> Iterator[None]:
        with self._batches.step():
            if is_last:
                list(Unfinished.objects.select_for_update().order_by("pk").values_list("pk"))
            if not self._stored.update(touched_at=timezone.now()):
                message = _("The import was interrupted, and nothing was stored. Try again.")
                raise Refused("interrupted", message)
            yield

    @contextmanager
    def last_step(self) -> Iterator[None]:
        """The job's results are kept only if this step commits.

        Last steps take turns, so each sees what the jobs before it have made.
        """
        with self.step(is_last=True):
            yield
            self.keep()

    def keep(self) -> None:
        """Makes the current step the last."""
        self._stored.delete()

    def made(self, stored: Linked) -> None:
        """Registers `stored` for deletion on failure. Call it in the step that creates it."""
        self._record.made.append([stored._meta.label, stored.pk])
        self._stored.update(made=self._record.made)

    def insert(self, model: type[Row], rows: Iterable[Row]) -> None:
        """Inserts rows in batches. They must belong to something that was passed to `made`."""
        rest = iter(rows)
        while some := list(islice(rest, ROWS_AT_ONCE)):
            with self.step():
                model._default_manager.bulk_create(some)


@contextmanager
def all_or_nothing(batches: BatchedTransactions | None = None) -> Iterator[Job]:
    """Runs a job. Unless its `last_step` commits, everything that it has made is deleted.

    Pass the same `batches` to consecutive jobs, or short ones would never pause.
    """
    clear_abandoned()
    batches = batches or BatchedTransactions()
    with batches.step():
        record = Unfinished.objects.create(touched_at=timezone.now())
    try:
        yield Job(record, batches)
    finally:
        # What a full disk or a lost database keeps from being deleted now is abandoned.
        with suppress(Error):
            _clear(Unfinished.objects.filter(pk=record.pk))


def create_in_steps(
    model: type[Stored],
    key: str,
    create: Callable[[Job], Stored],
    check: Callable[[], None] = lambda: None,
    **finished: Any,
) -> Stored:
    """As `create_once`. The last step sets the `finished` fields, unless `check` refuses."""
    if earlier := created_with(model, key):
        return earlier
    check()
    with all_or_nothing() as job:
        stored = create(job)
        if key:
            finished["creation_key"] = digest(key)
        try:
            with job.last_step():
                check()
                model._default_manager.filter(pk=stored.pk).update(**finished)
        except (IntegrityError, Refused):
            # A double tap, and the other request has finished first.
            if earlier := created_with(model, key):
                return earlier
            raise
    stored.refresh_from_db()
    return stored


def clear_abandoned() -> None:
    _clear(Unfinished.objects.filter(touched_at__lt=timezone.now() - ABANDONED_AFTER))


def _clear(jobs: QuerySet[Unfinished]) -> None:
    # First, so that a job which only slept cannot finish with a part of it gone.
    if not jobs.exists() or not jobs.update(is_given_up=True):
        return
    batches = BatchedTransactions()
    for record in jobs.filter(is_given_up=True):
        for label, pk in record.made:
            with batches.step():
                apps.get_model(label).objects.filter(pk=pk).delete()
        record.delete()


def finished(model: type[Stored]) -> QuerySet[Stored]:
    """All of this model, except what an unfinished job has made."""
    jobs = Unfinished.objects.values_list("made", flat=True)
    hidden = [pk for made in jobs for label, pk in made if label == model._meta.label]
    return model.objects.exclude(pk__in=hidden)
