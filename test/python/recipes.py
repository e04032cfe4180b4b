"""The Python programs in examples/, and JAX's own forms."""

import os
import socket
import subprocess
import sys

import irkit
from support import EXAMPLES, Case, command, hash_of

os.environ["JAX_PLATFORMS"] = "cpu"


class Jax(Case):
    def start_redis(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        words = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        server = self.enterContext(subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE))
        self.addCleanup(server.terminate)
        self.assertTrue(any(b"Ready to accept" in line for line in server.stdout))
        return f"redis://127.0.0.1:{port}"

    def run_on(self, machine, script, server):
        home = self.folder / machine
        home.mkdir()
        (home / "model.py").write_text(script)
        words = [sys.executable, "-W", "error::UserWarning", "model.py", f"local,{server}"]
        return subprocess.run(words, cwd=home, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()

    def test_machines_share_what_one_compiled(self):
        server = self.start_redis()
        script = (EXAMPLES / "jax_cache.py").read_text()
        self.assertEqual(self.run_on("first", script, server), "miss 112.0")
        self.assertEqual(self.run_on("second", "\n\n" + script, server), "hit 112.0")
        self.assertEqual(self.run_on("third", script.replace("weights, 0.0", "weights, 7.0"), server), "miss 116.0")

    def test_jax_runs_a_flatbuffer_and_its_gradient_after_passes(self):
        import jax

        cube = jax.jit(lambda x: x * x * x)
        data = jax.export.export(jax.jit(lambda x: cube(x) + cube(x)))(2.0).serialize(vjp_order=1)
        module = irkit.load(data)
        module.run_passes("inline,cse,symbol-dce")
        expected = command(*"opt - --inline --cse --symbol-dce -o -".split(), data=data)
        result = module.to_bytes()
        self.assertEqual(module.hash(), hash_of(expected))
        self.assertEqual(irkit.load(result, gradient=1).hash(), hash_of(expected, "--gradient", 1))
        self.assertNotEqual(irkit.load(result, gradient=1).hash(), irkit.load(data, gradient=1).hash())
        self.assertEqual(jax.value_and_grad(jax.export.deserialize(bytearray(result)).call)(2.0), (16, 24))


class Fuzzing(Case):
    def findings_of(self, compiler, *options):
        out = self.folder / str(len(list(self.folder.iterdir())))
        words = [sys.executable, EXAMPLES / "fuzz_compiler.py", "--seeds", "1", "--mutants", "1", "--out", out]
        run = subprocess.run([*words, *options, "--", "sh", "-c", compiler], stdout=subprocess.PIPE, text=True)
        kinds = [path.stem.rpartition("-")[0] for path in out.glob("*.mlirbc")]
        self.assertEqual(run.stdout.splitlines()[-1], f"2 programs, {len(kinds)} findings")
        self.assertEqual(run.returncode, bool(kinds))
        return set(kinds)

    def test_a_sound_compiler_has_none(self):
        self.assertEqual(self.findings_of("irkit opt - --inline --canonicalize -o -"), set())

    def test_each_kind_of_fault_is_found(self):
        self.assertEqual(self.findings_of("kill -KILL $$"), {"crash"})
        self.assertEqual(self.findings_of("exec sleep 60", "--timeout", "0.1"), {"hang"})
        self.assertEqual(self.findings_of("irkit print - | sed /return/d"), {"invalid-output"})
        self.assertEqual(self.findings_of("irkit print - | sed s/arith.xori/arith.ori/"), {"wrong-result"})
