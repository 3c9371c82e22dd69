"""Makes NVIDIA's Python packages load cocl's libraries. `cocl --run-with-toolkit` puts this folder in PYTHONPATH.

They find a library through cuda.pathfinder, which prefers an installed wheel to LD_LIBRARY_PATH. The wheels of NVRTC and
nvJitLink write machine code, and those of the other libraries hold it.
"""

from __future__ import annotations

import os
import sys

# Every Python program under the toolkit runs this file, so it imports no more than it must.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))


def prefer_cocl(pathfinder: Any) -> None:
    search = pathfinder.load_nvidia_dynamic_lib

    def load_nvidia_dynamic_lib(libname: str) -> Any:
        import ctypes

        # Without it, Numba and cuda.core write PTX in place of NVIDIA's undocumented LTO IR, and link with cuLink*.
        if libname == "nvJitLink":
            raise pathfinder.DynamicLibNotFoundError("nvJitLink writes NVIDIA's machine code, which cocl cannot run")
        library = os.path.join(os.path.dirname(HERE), "loadable", f"lib{libname}.so")
        # The search takes a library that is already loaded.
        if os.path.exists(library):
            ctypes.CDLL(library)
        return search(libname)

    load_nvidia_dynamic_lib.__dict__.update(search.__dict__)
    pathfinder.load_nvidia_dynamic_lib = load_nvidia_dynamic_lib


class ImportWatch:
    """Steps in before a package can load one of NVIDIA's libraries."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        # TVM imports PyTorch if that is installed, which would load NVIDIA's runtime under the name that TVM asks for.
        if name == "tvm":
            import ctypes

            ctypes.CDLL(os.path.join(os.path.dirname(HERE), "loadable", "libcudart.so.13"))
        if name != "cuda.pathfinder":
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name, path, target)
        loader: Any = spec and spec.loader
        if loader:
            execute = loader.exec_module

            def exec_module(module: Any) -> None:
                execute(module)
                prefer_cocl(module)

            loader.exec_module = exec_module
        return spec


def run_hidden_sitecustomize() -> None:
    """Python imports only the first module of this name, and the user or the distribution may have one."""
    from importlib.machinery import PathFinder

    folders = [os.path.abspath(folder) for folder in sys.path]
    later = folders[folders.index(HERE) :] if HERE in folders else []
    spec = PathFinder.find_spec("sitecustomize", [folder for folder in later if folder != HERE])
    if spec and spec.loader:
        from importlib.util import module_from_spec

        module = sys.modules["sitecustomize"] = module_from_spec(spec)
        spec.loader.exec_module(module)


sys.meta_path.insert(0, ImportWatch())
run_hidden_sitecustomize()
