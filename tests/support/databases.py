"""A `storage` test runs twice. A long one gives each database a part of its cases."""

from tests.support.settings import ON_POSTGRESQL


def this_databases_half(cases):
    return list(cases)[ON_POSTGRESQL::2]
