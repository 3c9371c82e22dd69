"""cocl_library and cocl_binary: cc_library and cc_binary that also take CUDA sources."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_binary", "cc_library")

_TOOLCHAIN = Label("//:toolchain_type")
_RUNTIME = Label("//:runtime")
_HOST_OPTIONS = {"dbg": ["-g"], "fastbuild": [], "opt": ["-O2", "-DNDEBUG"]}

def _run_cocl(ctx, arguments, inputs, output, mnemonic):
    toolchain = ctx.toolchains[_TOOLCHAIN]
    ctx.actions.run(
        executable = toolchain.compiler,
        arguments = [arguments, "-o", output.path],
        inputs = depset(transitive = [inputs, toolchain.files]),
        outputs = [output],
        mnemonic = mnemonic,
        use_default_shell_env = True,
    )

def _objects_impl(ctx):
    context = ctx.attr.headers[CcInfo].compilation_context
    objects = []
    for source in ctx.files.srcs:
        output = ctx.actions.declare_file("_cocl/{}/{}.pic.o".format(ctx.label.name, source.path))
        arguments = ctx.actions.args()
        arguments.add_all(["-forward-unknown-to-host-compiler", "-fPIC", "-dc" if ctx.attr.rdc else "-c"])
        arguments.add("--frandom-seed", output.path)
        arguments.add_all(_HOST_OPTIONS[ctx.var["COMPILATION_MODE"]])
        arguments.add_all(context.defines, before_each = "-D")
        arguments.add_all(context.quote_includes, before_each = "-iquote")
        arguments.add_all(context.includes, before_each = "-I")
        arguments.add_all(context.system_includes, before_each = "-isystem")
        arguments.add_all(getattr(context, "external_includes", []), before_each = "-isystem")
        arguments.add_all(ctx.attr.options)
        arguments.add(source)
        _run_cocl(ctx, arguments, depset([source], transitive = [context.headers]), output, "CoclCompile")
        objects.append(output)
    return [DefaultInfo(files = depset(objects))]

_objects = rule(
    implementation = _objects_impl,
    attrs = {
        "srcs": attr.label_list(allow_files = True),
        "headers": attr.label(providers = [CcInfo]),
        "options": attr.string_list(),
        "rdc": attr.bool(),
    },
    toolchains = [_TOOLCHAIN],
)

def _device_link_impl(ctx):
    inputs = list(ctx.files.objects)
    for dep in ctx.attr.deps:
        for linker_input in dep[CcInfo].linking_context.linker_inputs.to_list():
            archives = [library.pic_static_library or library.static_library for library in linker_input.libraries]
            inputs.extend([archive for archive in archives if archive])
    if not inputs:
        return []
    output = ctx.actions.declare_file(ctx.label.name + ".pic.o")
    _run_cocl(ctx, ctx.actions.args().add("-dlink").add_all(inputs), depset(inputs), output, "CoclDeviceLink")
    return [DefaultInfo(files = depset([output]))]

_device_link = rule(
    implementation = _device_link_impl,
    attrs = {
        "objects": attr.label_list(allow_files = True),
        "deps": attr.label_list(providers = [CcInfo]),
    },
    toolchains = [_TOOLCHAIN],
)

def _is_cuda(source):
    return source.endswith((".cu", ".cu.cc"))

def _compile(name, srcs, cuda_copts, rdc, kwargs):
    """Returns the label of the CUDA objects, in a list if there are any, and the other sources."""
    others = [source for source in srcs if not _is_cuda(source)]
    if others == srcs:
        return [], others
    private_headers = [source for source in srcs if source.endswith((".h", ".hh", ".hpp", ".cuh", ".inc", ".inl"))]
    common = {"testonly": kwargs.get("testonly"), "tags": ["manual"], "visibility": ["//visibility:private"]}
    visible = ("hdrs", "deps", "defines", "includes", "include_prefix", "strip_include_prefix")
    cc_library(
        name = name + "_cocl_headers",
        textual_hdrs = kwargs.get("textual_hdrs", []) + private_headers,
        **dict(common, **{key: kwargs[key] for key in visible if key in kwargs})
    )
    _objects(
        name = name + "_cocl_objects",
        srcs = [source for source in srcs if _is_cuda(source)],
        headers = name + "_cocl_headers",
        options = ["-D" + define for define in kwargs.get("local_defines", [])] + cuda_copts,
        rdc = rdc,
        **common
    )
    return [name + "_cocl_objects"], [source for source in others if not source.endswith(".cuh")]

def cocl_library(name, srcs = [], cuda_copts = [], rdc = False, **kwargs):
    """A cc_library whose *.cu and *.cu.cc sources cocl compiles.

    Args:
      name: as for cc_library.
      srcs: CUDA, C and C++ sources, and private headers.
      cuda_copts: nvcc options for the CUDA sources. copts apply to the others.
      rdc: whether device code may refer to other files. A cocl_binary links it.
      **kwargs: as for cc_library.
    """
    objects, others = _compile(name, srcs, cuda_copts, rdc, kwargs)
    kwargs["deps"] = kwargs.get("deps", []) + [_RUNTIME]
    kwargs.setdefault("linkstatic", rdc)
    cc_library(name = name, srcs = objects + others, **kwargs)

def cocl_binary(name, srcs = [], cuda_copts = [], rdc = False, **kwargs):
    """A cc_binary that takes CUDA sources as cocl_library does, and links the device code of all it depends on.

    Args:
      name: as for cc_binary.
      srcs: as for cocl_library.
      cuda_copts: as for cocl_library.
      rdc: as for cocl_library.
      **kwargs: as for cc_binary.
    """
    objects, others = _compile(name, srcs, cuda_copts, rdc, kwargs)
    deps = kwargs.pop("deps", [])
    _device_link(name = name + "_cocl_link", objects = objects, deps = deps, testonly = kwargs.get("testonly"))
    cc_binary(name = name, srcs = objects + others + [name + "_cocl_link"], deps = deps + [_RUNTIME], **kwargs)
