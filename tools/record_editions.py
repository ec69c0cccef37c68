"""Add the notebooks' present cells to the record by which `linreg-course update` knows them."""

import json
import sys
from pathlib import Path

from linreg_core.classroom.command import course, editions


def main(paths: list[Path]) -> None:
    record = editions.recorded()
    for path in paths:
        edition = editions.edition_of(course.parse(path.read_bytes()))
        if edition not in record.setdefault(path.name, []):
            record[path.name].append(edition)
    # One edition a line, so that a new one is a small diff.
    entries = [
        f"{json.dumps(name)}: [\n" + ",\n".join(map(json.dumps, record[name])) + "\n]"
        for name in sorted(record)
    ]
    editions.RECORD.write_text("{\n" + ",\n".join(entries) + "\n}\n", newline="\n")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or course.shipped())
