"""List the files in which fonttag and fc-scan find different numbers of faces.

    python benchmarks/against_fontconfig.py FOLDER...

It scans the folders into the library that FONTTAG_HOME names.
"""

import os
import subprocess
import sys
from collections import Counter

from fonttag import Library


def main(folders: list[str]) -> None:
    library = Library()
    report = library.scan(folders)
    catalog = library.catalog()
    ours = Counter(path for _, path, *_ in catalog.all_copies())
    listing = subprocess.check_output(
        ["fc-scan", "-f", r"%{variable} %{index} %{file}\n", *folders]
    )
    lines = (os.fsdecode(line).split(" ", 2) for line in set(listing.splitlines()))
    # fontconfig lists a variable font once as a whole, beside its instances.
    theirs = Counter(path for variable, _, path in lines if variable != "True")
    reasons = {str(skipped.path): skipped.reason for skipped in report.skipped}
    print(
        f"fc-scan: {theirs.total():,} faces; fonttag: {ours.total():,}, {len(catalog):,} distinct"
    )
    for path in sorted(ours | theirs):
        if ours[path] != theirs[path]:
            print(f"{theirs[path]:3} {ours[path]:3} {path} {reasons.get(path, '')}")


if __name__ == "__main__":
    if "FONTTAG_HOME" not in os.environ or not sys.argv[1:]:
        sys.exit(__doc__)
    main([os.path.realpath(folder) for folder in sys.argv[1:]])
