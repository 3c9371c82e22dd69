import os
from typing import Any

import lit.formats  # type: ignore

config: Any = globals()["config"]
params: dict[str, str] = globals()["lit_config"].params

config.name = "passes"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".cu", ".ptx", ".sh"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = params["output_dir"]
config.environment["PATH"] = os.pathsep.join([params["llvm_tools_dir"], os.environ["PATH"]])
config.environment["COCL_VERIFY_EACH_PASS"] = "1"
config.substitutions += [
    ("%cocl", os.path.join(params["build_dir"], "bin", "cocl")),
    ("FileCheck", params["filecheck"]),
]
