"""Build the site: the readable pages, and the live course on JupyterLite."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
BROWSER_FILES = ROOT / "docs" / "site" / "live"
LAB_EXTENSIONS = Path(sys.prefix, "share", "jupyter", "labextensions")
