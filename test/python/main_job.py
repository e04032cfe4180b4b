"""What pip.sh runs with an installed package, in a copy of examples/."""

import importlib.metadata
import sys
from pathlib import Path

import irkit

package = Path(irkit.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists() and (package / "_native.pyi").exists()
assert irkit.__version__ == importlib.metadata.version("irkit")

module = irkit.load("gemm.mlir")
module.transform("script.mlir")
module.run_passes("cse")
module.schedule("gfx942")
cache = irkit.Cache("store")
cache.put("kernel", module.to_bytes())
print(module.hash())
