"""`python -m grading`: pack a homework for Gradescope, or mark a folder on this machine."""

import argparse
import sys
from pathlib import Path

from .autograder import build
from .checks import KEYS
from .marks import flag_ids, mark_folder, sheet


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m grading")
    add = parser.add_subparsers(dest="command", required=True).add_parser
    pack = add("zip", help="write autograder_N.zip, for Gradescope or `otter run`")
    mark = add("mark", help="run every notebook in a folder, and write marks_N.csv")
    for command in (pack, mark):
        command.add_argument("homework", type=int, choices=KEYS)
    mark.add_argument("folder", type=Path)
    args = parser.parse_args()

    if args.command == "zip":
        target = Path(f"autograder_{args.homework}.zip")
        build(args.homework, target)
    else:
        target = Path(f"marks_{args.homework}.csv")
        _mark(args.homework, args.folder, target)
    print(f"Wrote {target}.")


def _mark(homework: int, folder: Path, target: Path) -> None:
    if target.exists():
        sys.exit(f"{target} exists, and may hold your own changes. Move it away first.")
    if not folder.is_dir():
        sys.exit(f"{folder} is not a folder.")
    rows = []
    for row in mark_folder(homework, folder):
        print(f"{row.place!r}: {row.attention or format(row.total, 'g')}", flush=True)
        rows.append(row)
    if not rows:
        sys.exit(f"There is no notebook in {folder}.")
    flag_ids(rows)
    for row in rows:
        if row.points and row.attention:
            print(f"Look at {row.place!r}: {row.attention!r}")
    target.write_bytes(sheet(homework, rows).encode("utf-8-sig"))  # Excel needs the mark


if __name__ == "__main__":
    main()
