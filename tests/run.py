"""Sets up a virtual environment and runs the tests in it. Arguments go to pytest.

The environment is `.venv`, or the folder in `STILLTRUE_VENV`.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("stilltrue needs Python 3.11 or newer.")
    folder = Path(os.environ.get("STILLTRUE_VENV", ROOT / ".venv"))
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    if not list(programs.glob("pip*")):
        venv.create(folder, with_pip=True)
    python = programs / "python"
    if subprocess.call([python, "-m", "pip", "install", "--quiet", "-e", f"{ROOT}[dev]"]):
        sys.exit("The install failed; pip's message is above.")
    return subprocess.call([python, "-m", "pytest", *(sys.argv[1:] or ["-q", "-n", "auto"])], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
