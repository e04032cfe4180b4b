"""Runs the ```python blocks of each page, in order and as one program, in a fresh copy of examples/."""

import os
import re
import shutil
import subprocess
import sys

from support import EXAMPLES, ROOT, Case


def program_of(page):
    """All other lines are blank, so that a traceback has the page's line numbers."""
    pieces = re.split(r"(?ms)(?<=^```python\n)(.*?)(?=^```$)", page.read_text())
    return "".join(piece if index % 2 else "\n" * piece.count("\n") for index, piece in enumerate(pieces))


class Pages(Case):
    def test_python_blocks(self):
        programs = {page: program_of(page) for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]}
        programs = {page: program for page, program in programs.items() if program.strip()}
        self.assertIn(ROOT / "docs/python.md", programs)
        for index, (page, program) in enumerate(programs.items()):
            folder = shutil.copytree(EXAMPLES, self.folder / str(index))
            (folder / page.name).write_text(program)
            environment = os.environ | {"JAX_PLATFORMS": "cpu"}
            run = subprocess.run([sys.executable, page.name], cwd=folder, env=environment, capture_output=True)
            with self.subTest(page.name):
                self.assertEqual(run.returncode, 0, run.stderr.decode())
