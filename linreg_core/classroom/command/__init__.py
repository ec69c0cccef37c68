"""The `linreg-course` command: open the lessons, copy them, or print links to them."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .copy import copy_lessons
from .launch import open_lab
from .links import hub_address, print_links, repo_address


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linreg-course",
        description="With no command: put the lessons in a folder and open the first.",
    )
    parser.add_argument("--dir", type=Path, default="lessons", help="the folder (default: lessons)")
    parser.add_argument("--port", type=int, help="JupyterLab's port (default: 8888)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    commands = parser.add_subparsers(dest="command")

    copy = commands.add_parser("copy", help="only copy the lessons; existing files are kept")
    copy.add_argument("dir", type=Path, metavar="DIR")

    links = commands.add_parser("links", help="print Binder and JupyterHub links for a class")
    links.add_argument("repo", type=repo_address, metavar="REPO_URL", help="your public copy")
    links.add_argument("--hub", type=hub_address, metavar="HUB_URL", help="your JupyterHub")
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    args = build_parser().parse_args(argv)
    if args.command == "links":
        print_links(args.repo, args.hub)
        return

    try:
        copied, kept = copy_lessons(args.dir)
    except FileExistsError:
        sys.exit(f"{args.dir} is a file. Name a folder for the lessons.")
    except OSError as error:
        sys.exit(f"Cannot put the lessons in {args.dir}: {error.strerror}.")
    print(f"Notebooks in {args.dir.resolve()}: {len(copied)} copied, {len(kept)} already there.")

    if args.command == "copy":
        for name in kept:
            print(f"Kept your {name}")
    else:
        open_lab(args.dir, args.port, browser=not args.no_browser)
