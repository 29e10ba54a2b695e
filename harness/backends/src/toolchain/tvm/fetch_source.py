"""Unpack a package's source distribution. Arguments: REQUIREMENT FOLDER DOWNLOADS.

pip would do so only after running the package's build system, which takes minutes.
"""

import importlib
import os
import subprocess
import sys
from typing import Any


def index_urls() -> list[str]:
    """Give the index that pip is set to use, if it is not the usual one."""
    command = [sys.executable, "-I", "-m", "pip", "config", "get", "global.index-url"]
    configured = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    url = os.environ.get("PIP_INDEX_URL") or configured.strip()
    return [url] if url else []


if __name__ == "__main__":
    requirement, folder, downloads = sys.argv[1:]
    unearth: Any = importlib.import_module("unearth")
    finder = unearth.PackageFinder(index_urls=index_urls(), no_binary=[":all:"])
    package = finder.find_best_match(requirement).best
    if package is None:
        sys.exit(f"there is no source distribution of {requirement}")
    finder.download_and_unpack(package.link, folder, downloads)
