"""Build the readable pages and the live course as static files."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from . import ROOT, live, runtime
from .distribution import OFFICIAL, Distribution


def build_pages(site: Path, scratch: Path, options: list[str]) -> None:
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", *options]
    subprocess.run([*sphinx, "-c", ROOT / "docs/site", "-d", scratch, ROOT, site], check=True)
    shutil.copyfile(site / "README.html", site / "index.html")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to Sphinx.")
    pyodide = os.environ.get("PYODIDE") or OFFICIAL
    parser.add_argument("--pyodide", default=pyodide, help="a distribution's folder or address")
    parser.add_argument("--into", type=Path, default=ROOT / "build", help="where site/ is put")
    args, sphinx_options = parser.parse_known_args()
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("Building the site needs Node.js 18 or newer, with `node` and `npm` on PATH.")
    try:
        distribution = Distribution(args.pyodide)
    except (OSError, ValueError) as error:
        sys.exit(
            f"No usable Pyodide at {args.pyodide}: {error}\n"
            "Name an unpacked distribution, as in: make site PYODIDE=FOLDER"
        )
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        site = scratch / "site"  # a build that fails leaves the last good site in place
        print("Building the readable pages", flush=True)
        build_pages(site, scratch / "doctrees", sphinx_options)
        print("Building the live course", flush=True)
        live.build(site / "live", scratch / "lite")
        print("Preparing Python for the browser", flush=True)
        runtime.build(distribution, site / "live" / "python", scratch / "stage")
        shutil.rmtree(args.into / "site", ignore_errors=True)
        args.into.mkdir(parents=True, exist_ok=True)
        built = shutil.move(site, args.into / "site")
    print(f"Done. To look at it: python3 -m http.server --bind 127.0.0.1 --directory {built}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError:
        sys.exit("The site was not built: see the messages above.")
