"""Sphinx settings for `make site`. The source folder is the repository itself."""

import re
from urllib.parse import quote

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

project = html_title = "Linear regression by the normal equation"
author = "The linreg-course contributors"
extensions = ["myst_nb", "sphinx-mathjax-offline", "sphinx.ext.githubpages"]

root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "notebooks/*.ipynb"]

nb_execution_mode = "off"  # show the committed outputs
myst_enable_extensions = ["dollarmath", "html_image"]
myst_dmath_double_inline = True  # as in Jupyter, $$ needs no blank line before it
myst_heading_anchors = 4

# A <summary> is raw HTML to MyST, so MathJax has to find the dollar signs there by itself.
myst_update_mathjax = False
mathjax3_config = {
    "startup": {"elements": [".math", "summary"]},
    "tex": {"inlineMath": [["$", "$"], ["\\(", "\\)"]]},
}

html_theme = "sphinx_book_theme"
html_theme_options = {"home_page_in_toc": True, "navbar_persistent": []}  # one search box
html_static_path = ["static"]
html_css_files = ["pages.css"]
html_js_files = ["search.js"]

FIRST_LESSON = "notebooks/00_start_here"
# A readable page has no Run menu, so these two pieces of advice are of no use on it.
AFTER_A_BREAK = re.compile(r"^\*\*Back after a break\?\*\*.*$", re.MULTILINE)
STILL_NOTE = re.compile(r'<p class="linreg-note".*?</p>', re.DOTALL)
BUTTON = """
<p class="live-link">
  <a href="{address}">▶ {label}</a>
  <span>It runs in your browser, with nothing to install and no account.</span>
</p>
"""

NAVIGATION = """
```{toctree}
:caption: Lessons
:glob:
:hidden:

notebooks/*
```

```{toctree}
:caption: Manual
:glob:
:hidden:

docs/install
docs/*
CHANGELOG
```
"""


def add_navigation(app: Sphinx, name: str, source: list[str]) -> None:
    """Keep the table of contents out of README.md, where GitHub would show it as code."""
    if name == root_doc:
        source[0] += NAVIGATION


def live_address(name: str) -> str:
    return f"live/notebooks/index.html?path={quote(name.removeprefix('notebooks/'))}.ipynb"


def adapt_notebook(app: Sphinx, name: str, source: list[str]) -> None:
    """Give each picture its saved text as alt text, and point from a still to the live demo."""
    if not name.startswith("notebooks/"):
        return
    notebook = nbformat.reads(source[0], as_version=4)
    note = f'<p>A still picture. <a href="../{live_address(name)}">Try it live</a>.</p>'
    for cell in notebook.cells:
        cell.source = AFTER_A_BREAK.sub("", cell.source)
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if {"image/png", "text/plain"} <= set(data):
                cell.metadata.mystnb = {"image": {"alt": data["text/plain"]}}
            if "text/html" in data:
                data["text/html"] = STILL_NOTE.sub(note, data["text/html"])
    source[0] = nbformat.writes(notebook)


def add_button(app: Sphinx, page: nodes.document, name: str) -> None:
    """Lead from the front page and from each notebook's page to the live course."""
    if name == root_doc:
        html = BUTTON.format(address=live_address(FIRST_LESSON), label="Start the course")
    elif name.startswith("notebooks/"):
        html = BUTTON.format(address=f"../{live_address(name)}", label="Open this lesson live")
    else:
        return
    title = next(page.findall(nodes.title))
    title.parent.insert(title.parent.index(title) + 1, nodes.raw("", html, format="html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_navigation)
    app.connect("source-read", adapt_notebook)
    app.connect("doctree-resolved", add_button)
