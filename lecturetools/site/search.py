"""The index that a live site's search box reads. Pagefind makes it."""

import subprocess
import sys
from pathlib import Path

# As plain text a formula would be false, because it would lose its indices and fraction bars.
NOT_INDEXED = ".highlight, .output, .answer, .spoken, summary, [popover]"


def write_index(site: Path, folder: Path) -> None:
    command = [sys.executable, "-m", "pagefind_bin", "--site", str(site), "--glob", "*.html"]
    command += ["--output-path", str(folder), "--exclude-selectors", NOT_INDEXED]
    done = subprocess.run(command, cwd=site, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ValueError(f"Pagefind could not index the pages. It said:\n{done.stderr[-2000:]}")
