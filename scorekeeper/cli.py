"""The `scorekeeper` command: the management commands of our own apps, and no others.

A command that sets `needs_database = True` finds the database created and migrated.
"""

import io
import os
import sqlite3
import sys
from contextlib import nullcontext

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, get_commands, load_command_class
from django.db import DatabaseError, InterfaceError, OperationalError

from scorekeeper import __version__

DJANGO_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--skip-checks",
    "--traceback",
    "--verbosity",
    "--version",
}


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not cost the link that is printed after it.
        sys.stdout.reconfigure(errors="replace")
    try:
        _dispatch(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except CommandError as error:
        return _fail(str(error), error.returncode)
    except ImproperlyConfigured as error:
        return _fail(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has left. Python would complain again at its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (DatabaseError, InterfaceError, sqlite3.DatabaseError) as error:
        # SQLite reports a damaged file as a plain DatabaseError. Other subclasses are our faults.
        damaged = type(error) in {DatabaseError, sqlite3.DatabaseError}
        if not damaged and not isinstance(
            error, OperationalError | InterfaceError | sqlite3.OperationalError
        ):
            raise
        return _fail(f"Cannot use the database: {error}")
    except KeyboardInterrupt:
        return 130
    return 0


def _own_commands() -> dict[str, str]:
    """The name of each command, and the app that has it."""
    return {name: app for name, app in get_commands().items() if app.startswith("scorekeeper.")}


def _dispatch(arguments: list[str]) -> None:
    name, *rest = arguments or ["--help"]
    if name == "--version":
        print(f"scorekeeper {__version__}")
        return
    # Not a default: the shell may be set up for some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.site.settings"
    django.setup()
    commands = _own_commands()
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in {"-h", "--help", "help"}:
        print(_overview(commands))
    elif name in commands:
        _run(name, load_command_class(commands[name], name), rest)
    else:
        choices = ", ".join(sorted(commands))
        raise CommandError(f"There is no command {name!r}. Choose from {choices}.", returncode=2)


def _overview(commands: dict[str, str]) -> str:
    lines = [
        "usage: scorekeeper COMMAND [options]",
        "",
        "The score sheet for Briscola Chiamata and its relatives.",
        "",
        "commands:",
    ]
    for name, app in sorted(commands.items()):
        summary = str(load_command_class(app, name).help).partition("\n")[0]
        lines.append(f"  {name:<13}{summary}")
    lines += ["", "See `scorekeeper COMMAND --help` and `scorekeeper --version`."]
    return "\n".join(lines)


def _run(name: str, command: BaseCommand, arguments: list[str]) -> None:
    from scorekeeper.site import database

    command.suppressed_base_arguments = DJANGO_OPTIONS
    parser = command.create_parser("scorekeeper", name)
    parser.called_from_command_line = True
    options = vars(parser.parse_args(arguments))
    positional = options.pop("args", ())
    # Django's system checks judge the code, which CI has done, and take time.
    options["skip_checks"] = True
    with database.ready() if getattr(command, "needs_database", False) else nullcontext():
        command.execute(*positional, **options)


def _fail(message: str, status: int = 1) -> int:
    print(f"scorekeeper: {message}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
