"""The `linreg-course` command: its options, and what it prints. Each subcommand has a file."""

import argparse
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from . import links, report
from .copy import copy_lessons
from .launch import open_lab
from .lecture import present
from .update import survey, update

HIGHEST_PORT = 65535


def main(argv: Sequence[str] | None = None) -> None:
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except ValueError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'a file'}: {error.strerror}.")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="linreg-course",
        description="With no command: put the lessons in a folder, and open them.",
    )
    _add_server_options(parser)
    parser.set_defaults(run=_launch, dir=Path("lessons"), port=None, no_browser=False)
    add = parser.add_subparsers(title="commands").add_parser

    command = add("copy", help="only copy the lessons; existing files are kept")
    command.add_argument("dir", type=Path, metavar="DIR")
    command.set_defaults(run=_copy)

    command = add("update", help="bring in the newest lessons, and keep your answers")
    command.add_argument("dir", type=Path, metavar="DIR")
    command.set_defaults(run=_update)

    command = add("lecture", help="present the lecture as slides, with every demo live")
    _add_server_options(command)
    command.set_defaults(run=_lecture)

    command = add("report", help="sum up the notebooks that a class handed in")
    command.add_argument("folder", type=Path, metavar="FOLDER")
    command.add_argument("--csv", type=Path, metavar="FILE", help="also write a row a student")
    command.set_defaults(run=_report)

    command = add("links", help="print the links to hand to a class")
    command.add_argument("repo", type=links.repo_address, metavar="REPO_URL", help="your copy")
    command.add_argument("--branch", type=links.one_word, help="if not the default branch")
    command.add_argument("--site", type=links.site_address, help="if not on GitHub Pages")
    command.add_argument("--hub", type=links.hub_address, help="your JupyterHub's address")
    command.set_defaults(run=lambda a: links.print_links(a.repo, a.branch, a.site, a.hub))
    return parser


def _add_server_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("server", argument_default=argparse.SUPPRESS)
    group.add_argument("--dir", type=Path, help="the lessons' folder (default: lessons)")
    group.add_argument("--port", type=_port, help="the port to listen on")
    group.add_argument("--no-browser", action="store_true", help="only print the address")


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= HIGHEST_PORT):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {HIGHEST_PORT}")
    return int(text)


def _fill(folder: Path) -> list[str]:
    """Copy the missing lessons, say how the folder stands, and return the names kept."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    copied, kept = copy_lessons(folder)
    print(f"Notebooks in {folder.resolve()}: {len(copied)} copied, {len(kept)} already there.")
    if outdated := [lesson for lesson in survey(folder) if lesson.is_outdated]:
        print(
            f"Older than this course, or damaged: {len(outdated)}. To renew them and keep your "
            f"answers, stop JupyterLab and run:\n  linreg-course update {shlex.quote(str(folder))}",
            flush=True,
        )
    return kept


def _launch(args: Namespace) -> None:
    _fill(args.dir)
    open_lab(args.dir, args.port, browser=not args.no_browser)


def _lecture(args: Namespace) -> None:
    _fill(args.dir)
    present(args.dir, args.port, browser=not args.no_browser)


def _copy(args: Namespace) -> None:
    for name in _fill(args.dir):
        print(f"Kept your {name}")


def _update(args: Namespace) -> None:
    for sentence in update(args.dir):
        print(sentence)


def _report(args: Namespace) -> None:
    (students, skipped), tasks = report.read_class(args.folder), report.course_tasks()
    print(*skipped, *report.describe(students, tasks), sep="\n")
    if args.csv:
        report.write_csv(args.csv, students, tasks)
        print(f"\nWrote {args.csv}.")
