"""Tests that run cocl as its users do. Each starts in a new folder, with its split-file parts beside it."""

import os
import platform
import shutil
import subprocess
from pathlib import Path
from typing import Any

import lit.formats  # type: ignore

config: Any = globals()["config"]
params: dict[str, str] = globals()["lit_config"].params

here = Path(__file__).parent
build = Path(params["build_dir"])

config.name = "driver"
config.suffixes = [".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = params["output_dir"]
config.test_format = lit.formats.ShTest(execute_external=True)

config.environment = dict(os.environ)
tools = [build / "bin", Path(params["filecheck"]).parent, Path(params["llvm_tools_dir"])]
config.environment["PATH"] = os.pathsep.join([*map(str, tools), os.environ["PATH"]])

config.substitutions += [
    ("%enter", "rm -rf %t && mkdir -p %t && cd %t"),
    ("%unpack", "rm -rf %t && split-file --leading-lines %s %t && cd %t"),
    ("%build", str(build)),
    ("%root", str(here.parent.parent)),
    ("%examples", str(here.parent.parent / "share" / "examples")),
    ("%inputs", str(here / "Inputs")),
]

config.available_features.add(platform.machine())
for tool in ("make", "ninja", "meson", "ccache", "pkg-config", "dpkg-deb"):
    if shutil.which(tool):
        config.available_features.add(tool)
if os.environ.get("COCL_TEST_BAZEL"):
    config.available_features.add("bazel")
if os.environ.get("COCL_TEST_MPI"):
    config.available_features.add("mpi")
if os.environ.get("COCL_TEST_TVM"):
    config.available_features.add("tvm")
if subprocess.run("unshare --map-root-user --mount true", shell=True, capture_output=True, check=False).returncode == 0:
    config.available_features.add("mount-namespace")
