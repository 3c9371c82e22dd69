load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_cocl//:toolchain.bzl", "cocl_toolchain")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "runtime",
    srcs = ["libcocl.so.1"],
    hdrs = glob(["include/**"]),
    includes = ["include"],
)

cocl_toolchain(
    name = "cocl_toolchain",
    compiler = "cocl",
    files = glob([
        "*.bc",
        "include/**",
    ]),
)

toolchain(
    name = "toolchain",
    toolchain = ":cocl_toolchain",
    toolchain_type = "@rules_cocl//:toolchain_type",
)
