"""Work on another thread, which Django gives a database connection of its own."""

from django.db import connection


def on_its_own_connection(function, *arguments):
    try:
        return function(*arguments)
    finally:
        connection.close()
