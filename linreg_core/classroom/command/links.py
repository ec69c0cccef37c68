"""`linreg-course links`: print the links that a class needs."""

import argparse
import re
from urllib.parse import quote, urlencode, urlsplit

from .course import FIRST_LESSON

GITHUB = ("github.com", "www.github.com")
# What follows a repository's address on one of its pages, at GitLab, Gitea and Bitbucket.
REPOSITORY_PAGE = re.compile(r"/[^/]+/[^/]+.*?/(-|tree|blob|src)(/|$)")
HUB_PAGE = re.compile(r"/(hub|user|user-redirect)(/|$).*")


def print_links(repo: str, branch: str | None, site: str | None, hub: str | None) -> None:
    if site := site or pages_address(repo):
        live = f"{site}/live/notebooks/index.html?path={FIRST_LESSON}"
        print(f"The course in the browser, once its site is published:\n{live}\n")
    else:
        print("For the course in the browser, add --site with the address of your site.\n")
    start = binder_link(repo, branch)
    print(f"The lessons on Binder:\n{start}\n")
    print(f"Binder badge, for a README:\n[![Binder](https://mybinder.org/badge_logo.svg)]({start})")
    if hub:
        print(f"\nThe lessons on your hub (nbgitpuller):\n{hub_link(repo, branch, hub)}")


def pages_address(repo: str) -> str | None:
    """Where GitHub Pages publishes a repository; other hosts have no fixed address."""
    address = urlsplit(repo)
    if address.hostname not in GITHUB:
        return None
    _, owner, name = address.path.removesuffix(".git").split("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}" if name.lower() == host else f"https://{host}/{name}"


def binder_link(repo: str, branch: str | None) -> str:
    address = urlsplit(repo)
    if address.hostname in GITHUB:
        spec = "gh" + address.path.removesuffix(".git")
    else:
        spec = "git/" + quote(repo, safe="")
    query = urlencode({"urlpath": f"lab/tree/notebooks/{FIRST_LESSON}"})
    return f"https://mybinder.org/v2/{spec}/{quote(branch or 'HEAD', safe='')}?{query}"


def hub_link(repo: str, branch: str | None, hub: str) -> str:
    """An nbgitpuller link that pulls the repository into a student's home and opens lesson 00."""
    folder = repo.rpartition("/")[2].removesuffix(".git")
    lesson = f"lab/tree/{folder}/notebooks/{FIRST_LESSON}"
    query = {"repo": repo, "targetPath": folder, "urlpath": lesson}
    if branch:
        query["branch"] = branch
    return f"{hub}/hub/user-redirect/git-pull?{urlencode(query)}"


def web_address(text: str) -> str:
    text = one_word(text)
    address = urlsplit(text)
    if address.scheme not in ("http", "https") or not address.hostname:
        raise argparse.ArgumentTypeError(f"{text!r} is not a web address: start it with https://")
    if "@" in address.netloc:
        raise argparse.ArgumentTypeError("leave out the user name and password: links are shared")
    if "?" in text or "#" in text:
        raise argparse.ArgumentTypeError(f"leave out the part of {text!r} from ? or # onwards")
    return text.rstrip("/")


def one_word(text: str) -> str:
    """Drop the spaces that pasting adds at either end, and refuse any inside."""
    if len(text.split()) != 1:
        raise argparse.ArgumentTypeError(f"{text!r} must be one word, with no space in it")
    return text.strip()


def repo_address(text: str) -> str:
    repo = web_address(text)
    host, path = urlsplit(repo).hostname, urlsplit(repo).path
    if not path or REPOSITORY_PAGE.match(path) or (host in GITHUB and path.count("/") != 2):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a repository: give the address you would clone, "
            "such as https://github.com/OWNER/NAME, and name a branch with --branch"
        )
    return repo


def site_address(text: str) -> str:
    return web_address(text).removesuffix("/index.html")


def hub_address(text: str) -> str:
    """Accept any page of the hub or of a user's server, as pasted from the address bar."""
    address = urlsplit(web_address(text))
    return address._replace(path=HUB_PAGE.sub("", address.path)).geturl()
