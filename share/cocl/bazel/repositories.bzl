"""Makes the installed cocl available as the repository local_cocl."""

def _find_cocl(ctx):
    # These rules are in share/cocl/bazel of the installation, unless they were copied elsewhere.
    prefix = ctx.path(Label("//:BUILD.bazel")).realpath.dirname.dirname.dirname.dirname
    beside = ctx.path("{}/bin/cocl".format(prefix))
    found = beside if beside.exists else ctx.which("cocl")
    if not found:
        fail("cannot find cocl; searched {} and PATH".format(beside))
    return found

def _local_cocl_impl(ctx):
    answer = ctx.execute([_find_cocl(ctx), "--print-toolkit-dir"])
    if answer.return_code != 0:
        fail(answer.stderr)
    toolkit = ctx.path(answer.stdout.strip())
    ctx.symlink(toolkit.get_child("bin").get_child("nvcc").realpath, "cocl")
    for header in toolkit.get_child("include").readdir():
        # The others are thousands of system headers, which the compiler finds in the toolkit itself.
        if header.basename not in ["cccl", "cub", "cuda", "nv", "thrust"]:
            ctx.symlink(header, "include/" + header.basename)
    ctx.symlink(toolkit.dirname.get_child("translator").get_child("common.bc"), "common.bc")
    ctx.symlink(toolkit.dirname.get_child("openmp.bc"), "openmp.bc")
    ctx.symlink(toolkit.dirname.dirname.get_child("libcocl.so.1"), "libcocl.so.1")
    ctx.symlink(Label("//:local_cocl.BUILD"), "BUILD.bazel")

_local_cocl = repository_rule(implementation = _local_cocl_impl, environ = ["PATH"], local = True)

def cocl_register_toolchain():
    """Call this from a WORKSPACE file."""
    _local_cocl(name = "local_cocl")
    native.register_toolchains("@local_cocl//:toolchain")

def _cocl_impl(_ctx):
    _local_cocl(name = "local_cocl")

cocl = module_extension(implementation = _cocl_impl)
