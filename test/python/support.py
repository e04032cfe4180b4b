"""What the tests of the Python module share. The command, which is on the path, is their oracle."""

import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
EXAMPLES = ROOT / "examples"
MODEL = EXAMPLES / "model.mlir"
JAX_MODEL = EXAMPLES / "jax_model.mlir"


def command(*words, data=None, check=True):
    """What `irkit` writes to its standard output."""
    return subprocess.run(["irkit", *map(str, words)], input=data, stdout=subprocess.PIPE, check=check).stdout


def converted(path, *options):
    return command("convert", path, *options, "-o", "-")


def hash_of(data, *options):
    return command("hash", "-", *options, data=data).split()[0].decode()


def ops_named(module, name):
    return [op for op in module.walk() if op.name == name]


class Case(unittest.TestCase):
    """Has a folder of its own, and fails on a warning that it does not expect."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error")
