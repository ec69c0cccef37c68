"""Sphinx settings for `make site`. The source folder is the repository itself."""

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

FIRST_LESSON = "00_start_here"
BUTTON = """
<p class="live-link">
  <a href="{root}live/notebooks/index.html?path={notebook}.ipynb">▶ {label}</a>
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


def describe_pictures(app: Sphinx, name: str, source: list[str]) -> None:
    """Use the text that is saved beside each still picture as its alt text."""
    if name.startswith("notebooks/"):
        notebook = nbformat.reads(source[0], as_version=4)
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                if {"image/png", "text/plain"} <= set(output.get("data", {})):
                    cell.metadata.mystnb = {"image": {"alt": output.data["text/plain"]}}
        source[0] = nbformat.writes(notebook)


def add_button(app: Sphinx, page: nodes.document, name: str) -> None:
    """Lead from the front page and from each notebook's page to the live course."""
    if name == root_doc:
        html = BUTTON.format(root="", notebook=FIRST_LESSON, label="Start the course")
    elif name.startswith("notebooks/"):
        notebook = quote(name.removeprefix("notebooks/"))
        html = BUTTON.format(root="../", notebook=notebook, label="Open this lesson live")
    else:
        return
    title = next(page.findall(nodes.title))
    title.parent.insert(title.parent.index(title) + 1, nodes.raw("", html, format="html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_navigation)
    app.connect("source-read", describe_pictures)
    app.connect("doctree-resolved", add_button)
