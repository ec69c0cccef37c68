"""The `linreg-course` command: open the lessons, copy them, or print links to them."""

import argparse
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

FIRST_LESSON = "00_start_here.ipynb"
LECTURE = "lecture.ipynb"
SETTINGS = Path(__file__).parent / "jupyter"
GITHUB = ("github.com", "www.github.com")

# A wheel carries the notebooks inside the package; a checkout has them beside it.
PACKAGE = Path(__file__).parents[1]
LESSONS = PACKAGE / "notebooks"
if not LESSONS.is_dir():
    LESSONS = PACKAGE.parent / "notebooks"


def copy_lessons(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the notebooks that `folder` lacks. Return the names copied and the names kept."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for lesson in sorted(LESSONS.glob("*.ipynb")):
        target = folder / lesson.name
        if target.exists() or target.is_symlink():
            kept.append(lesson.name)
        else:
            shutil.copyfile(lesson, target)
            copied.append(lesson.name)
    return copied, kept


def open_lab(folder: Path, port: int | None, browser: bool) -> None:
    """Serve `folder` on loopback, with a token, until the student stops JupyterLab."""
    from jupyterlab.labapp import LabApp  # slow to import, and only needed here

    # The course's defaults (no news pop-up, no update check) apply to this run only.
    config_path = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        "--ip=127.0.0.1",
        "--allow-root",
        "--LabApp.extension_manager=readonly",  # the default one searches the internet
    ]
    if port is not None:
        options.append(f"--port={port}")
    if not browser:
        options.append("--no-browser")
    LabApp.launch_instance(options)


def binder_link(repo: str, notebook: str) -> str:
    """A mybinder.org link that opens `notebook` from the repository's default branch."""
    address = urlsplit(repo)
    if address.hostname in GITHUB:
        spec = "gh" + address.path.removesuffix(".git")
    else:
        spec = "git/" + quote(repo, safe="")
    query = urlencode({"urlpath": f"lab/tree/notebooks/{notebook}"})
    return f"https://mybinder.org/v2/{spec}/HEAD?{query}"


def hub_link(repo: str, hub: str) -> str:
    """An nbgitpuller link that pulls the repository into a student's home and opens lesson 00."""
    folder = repo.rpartition("/")[2].removesuffix(".git")
    lesson = f"lab/tree/{folder}/notebooks/{FIRST_LESSON}"
    query = urlencode({"repo": repo, "targetPath": folder, "urlpath": lesson})
    return f"{hub}/hub/user-redirect/git-pull?{query}"


def print_links(repo: str, hub: str | None) -> None:
    start = binder_link(repo, FIRST_LESSON)
    print(f"Binder badge, for a README:\n[![Binder](https://mybinder.org/badge_logo.svg)]({start})")
    print(f"\nThe lessons on Binder:\n{start}")
    print(f"\nThe lecture on Binder:\n{binder_link(repo, LECTURE)}")
    if hub:
        print(f"\nThe lessons on your hub (nbgitpuller):\n{hub_link(repo, hub)}")


def web_address(text: str) -> str:
    address = urlsplit(text)
    if address.scheme not in ("http", "https") or not address.hostname:
        raise argparse.ArgumentTypeError(f"{text!r} is not a web address: start it with https://")
    if "@" in address.netloc:
        raise argparse.ArgumentTypeError("leave out the user name and password: links are shared")
    if address.query or address.fragment:
        raise argparse.ArgumentTypeError(f"leave out the part of {text!r} from ? or # onwards")
    return text.rstrip("/")


def repo_address(text: str) -> str:
    repo = web_address(text)
    address = urlsplit(repo)
    if not address.path or (address.hostname in GITHUB and address.path.count("/") != 2):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a repository: give the address you would clone, "
            "such as https://github.com/OWNER/NAME"
        )
    return repo


def hub_address(text: str) -> str:
    """Accept any of the hub's own pages, such as /hub/home pasted from the address bar."""
    address = urlsplit(web_address(text))
    return address._replace(path=f"{address.path}/".partition("/hub/")[0].rstrip("/")).geturl()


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
