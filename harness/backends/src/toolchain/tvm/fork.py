"""Make `import tvm` find the fork of TVM that is inside the tilelang package.

A `.pth` file has Python import this at start-up.
"""

import ctypes
import os
import sys
from pathlib import Path

SITE = Path(__file__).parent
PREFIX = Path(sys.prefix)

sys.path.append(str(SITE / "tilelang/3rdparty/tvm/python"))
os.environ["TVM_LIBRARY_PATH"] = str(SITE / "tilelang/lib")

# An old fork is linked against CUDA's libraries, although generating code uses none of them.
for stub in PREFIX.glob("conda/targets/*/lib/stubs/libcuda.so"):
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        ctypes.CDLL(str(stub))
for pattern in ["nvidia/*/lib/libnvrtc.so.*", "nvidia/*/lib/libcudart.so.*"]:
    for library in SITE.glob(pattern):
        ctypes.CDLL(str(library))

for plugin in PREFIX.glob("lib/libtvm_spirv.so"):
    ctypes.CDLL(str(plugin))
