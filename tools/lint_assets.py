"""Checks templates with djlint and scripts with Biome, or with --fix formats them.

A file is left out for as long as its content is one of those listed in unlinted.sha256.
"""

import hashlib
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DJLINT = [sys.executable, "-m", "djlint"]
BIOME = ["npx", "--yes", "@biomejs/biome@2.6.11", "check", "--error-on-warnings"]


def files_to_check(root: Path, suffix: str) -> list[Path]:
    untouched = (root / "tools/unlinted.sha256").read_text().split()
    found = (path for top in ("templates", "static") for path in (root / top).rglob(f"*{suffix}"))
    return sorted(p for p in found if hashlib.sha256(p.read_bytes()).hexdigest() not in untouched)


def main() -> None:
    fix = sys.argv[1:] == ["--fix"]
    checks = {
        ".html": [*DJLINT, "--lint", "--reformat" if fix else "--check"],
        ".js": [*BIOME, "--write"] if fix else BIOME,
    }
    failed = [
        subprocess.run([*command, *files_to_check(ROOT, suffix)], cwd=ROOT).returncode
        for suffix, command in checks.items()
    ]
    sys.exit(any(failed))


if __name__ == "__main__":
    main()
