"""`linreg-course links`: print the links that a class needs."""

import argparse
from urllib.parse import quote, urlencode, urlsplit

from .copy import FIRST_LESSON, LECTURE

GITHUB = ("github.com", "www.github.com")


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
