"""Configures lit. To run some tests by hand: lit -v test/Tool

A file is a test if it ends in .test or .td, unless it is under an Inputs folder.
A folder's lit.local.cfg may add suffixes. Frond's programs and LLVM's
(FileCheck, not, split-file, clang, opt, ...) are on the PATH.
"""

import os
from pathlib import Path
from typing import Any

import lit.formats  # type: ignore

config: Any = globals()["config"]
params: dict[str, str] = globals()["lit_config"].params

source = Path(__file__).resolve().parent.parent
build = Path(params.get("build", source / "build")).resolve()
llvm = Path(params.get("llvm", "/usr/lib/llvm-22"))

config.name = "Frond"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test", ".td"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), str(llvm / "bin"), os.environ["PATH"]]
)
config.substitutions += [
    ("%{source}", str(source)),
    ("%{build}", str(build)),
    ("%{llvm}", str(llvm)),
    ("%{cxx}", params.get("cxx", "c++")),
    # `%{exits} 2 command...` passes only if the command has that exit status.
    ("%{exits}", str(source / "test" / "Inputs" / "exits")),
]

# .ci/run supplies the JSON schema of SARIF 2.1.0.
if schema := os.environ.get("FROND_SARIF_SCHEMA"):
    config.available_features.add("sarif-schema")
    config.substitutions.append(("%{sarif-schema}", schema))
