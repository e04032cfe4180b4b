"""The cache. test/bytecode/cache tries its stores."""

import random
import warnings

import irkit
from support import Case, command


class Cache(Case):
    def test_it_is_shared_with_the_command(self):
        cache = irkit.Cache(self.folder)
        self.assertIsNone(cache.get("key"))
        for data in b"", b"small", random.Random(1).randbytes(3 << 20):
            self.assertIs(cache.put("key", bytearray(data)), True)
            self.assertEqual(cache.get(b"key"), data)
            self.assertEqual(command("cache", "get", "key", "--cache", self.folder, "-o", "-"), data)
        command("cache", "put", "other", "-", "--cache", self.folder, data=b"theirs")
        self.assertEqual(cache.get("other"), b"theirs")
        self.assertIsNone(cache.get("other\0"))

    def test_a_read_only_one_stores_nothing(self):
        self.assertIs(irkit.Cache(self.folder, read_only=True).put("key", b"data"), False)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_store_that_fails_warns_the_caller(self):
        (self.folder / "file").touch()
        with self.assertWarns(irkit.Warning) as caught:
            self.assertIs(irkit.Cache(self.folder / "file").put("key", b"data"), False)
        self.assertEqual(caught.filename, __file__)
        self.assertRaises(irkit.Warning, irkit.Cache(self.folder / "file").put, "key", b"data")

    def test_a_damaged_entry_is_a_miss(self):
        cache = irkit.Cache(self.folder)
        cache.put("key", random.Random(1).randbytes(1000))
        entry = max((path for path in self.folder.rglob("*") if path.is_file()), key=lambda path: path.stat().st_size)
        entry.write_bytes(entry.read_bytes()[:-9])
        warnings.simplefilter("ignore", irkit.Warning)
        self.assertIsNone(cache.get("key"))

    def test_a_place_of_no_known_kind_is_refused(self):
        self.assertRaises(irkit.Error, irkit.Cache, "gopher://")
