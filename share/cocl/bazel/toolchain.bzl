"""The toolchain: a cocl executable and the files that its output depends on."""

def _cocl_toolchain_impl(ctx):
    return [platform_common.ToolchainInfo(compiler = ctx.file.compiler, files = depset(ctx.files.files))]

cocl_toolchain = rule(
    implementation = _cocl_toolchain_impl,
    attrs = {
        "compiler": attr.label(allow_single_file = True, mandatory = True),
        "files": attr.label_list(allow_files = True),
    },
)
