"""Builds the browser's files (annlab/assets) whenever the package is built or installed."""

import shutil
import subprocess
import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The version and platform are those of the Pyodide in package.json.
BROWSER_WHEELS = [
    "numpy==2.6.0",
    *("beautifulsoup4==4.15.0", "soupsieve==4.1.6", "typing-extensions==4.16.0"),
    *("openpyxl==3.1.5", "et-xmlfile==2.0.0"),
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    "--only-binary=:all:",
]


class BuildAssets(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        npm, node = shutil.which("npm"), shutil.which("node")
        if not npm or not node:
            raise RuntimeError("Installing annlab from source needs Node.js 20.19 or newer.")
        with tempfile.TemporaryDirectory() as folder:
            self.run(npm, "ci", "--ignore-scripts", "--include=dev")
            self.run(sys.executable, "-m", "pip", "download", "-q", "-d", folder, *BROWSER_WHEELS)
            self.run(node, "annlab/web/build.mjs", folder)
        if version != "editable":
            build_data["force_include"] |= {
                "book": "annlab/book",
                "_config.yml": "annlab/_config.yml",
            }

    def run(self, *command: str) -> None:
        subprocess.run(command, cwd=self.root, check=True)
