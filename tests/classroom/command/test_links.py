import pytest

from linreg_core.classroom import command

START = "urlpath=lab%2Ftree%2Fnotebooks%2F00_start_here.ipynb"


@pytest.mark.parametrize(
    ("repo", "spec"),
    [
        ("https://github.com/OWNER/NAME", "gh/OWNER/NAME"),
        ("https://github.com/OWNER/NAME ", "gh/OWNER/NAME"),
        ("https://www.github.com/OWNER/NAME.git/", "gh/OWNER/NAME"),
        ("https://example.org/a/b/c.git", "git/https%3A%2F%2Fexample.org%2Fa%2Fb%2Fc.git"),
    ],
)
def test_binder_links(repo, spec, capsys):
    command.main(["links", repo])
    lines = capsys.readouterr().out.splitlines()
    link = f"https://mybinder.org/v2/{spec}/HEAD?{START}"
    assert f"[![Binder](https://mybinder.org/badge_logo.svg)]({link})" in lines
    assert link in lines


@pytest.mark.parametrize(
    ("hub", "base"),
    [
        ("https://example.org", "https://example.org"),
        ("https://example.org/jupyter/", "https://example.org/jupyter"),
        ("https://example.org/jupyter/hub/home", "https://example.org/jupyter"),
        ("http://hub/hub", "http://hub"),
        ("https://example.org/user/me/lab", "https://example.org"),
        (
            " https://example.org/jupyter/user/me/lab/tree/hub/a.ipynb ",
            "https://example.org/jupyter",
        ),
    ],
)
def test_hub_link(hub, base, capsys):
    command.main(["links", "https://example.org/course.git", "--hub", hub])
    assert capsys.readouterr().out.splitlines()[-1] == (
        f"{base}/hub/user-redirect/git-pull?repo=https%3A%2F%2Fexample.org%2Fcourse.git"
        "&targetPath=course&urlpath=lab%2Ftree%2Fcourse%2Fnotebooks%2F00_start_here.ipynb"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["git@github.com:OWNER/NAME.git"], "start it with https://"),
        (["https://github.com/OWNER"], "the address you would clone"),
        (["https://github.com/OWNER/NAME/tree/main"], "the address you would clone"),
        (["https://example.org/a/b/c/-/tree/main"], "name a branch with --branch"),
        (["https://example.org/a/b/src/branch/main"], "name a branch with --branch"),
        (["https://example.org/my course"], "no space in it"),
        (["https://example.org"], "the address you would clone"),
        (["https://me:secret@example.org/course"], "user name and password"),
        (["https://github.com/OWNER/NAME?tab=readme"], "from ? or # onwards"),
        (["https://example.org/course", "--hub", "example.org"], "--hub: 'example.org' is not"),
    ],
)
def test_links_refuses_an_address_that_would_give_a_dead_link(arguments, message, capsys):
    with pytest.raises(SystemExit):
        command.main(["links", *arguments])
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "site"),
    [
        (["https://github.com/Owner/Name.git"], "https://owner.github.io/Name"),
        (["https://github.com/Owner/Owner.github.io"], "https://owner.github.io"),
        (["https://example.org/a", "--site", "https://example.org/b/"], "https://example.org/b"),
    ],
)
def test_the_browser_link_comes_first(arguments, site, capsys):
    command.main(["links", *arguments])
    link = capsys.readouterr().out.splitlines()[1]
    assert link == f"{site}/live/notebooks/index.html?path=00_start_here.ipynb"


def test_a_branch_reaches_binder_and_the_hub(capsys):
    command.main(["links", "https://github.com/a/b", "--branch=term/2", "--hub=https://hub"])
    printed = capsys.readouterr().out
    assert "/v2/gh/a/b/term%2F2?" in printed and printed.endswith("&branch=term%2F2\n")
