#include "runtime/program/compilation.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

#include "image/escaped.h"
#include "image/image.h"
#include "runtime/program/nvrtc_log.h"
#include "runtime/program/nvrtc_options.h"
#include "runtime/program/precompiled_headers.h"
#include "runtime/support/error.h"
#include "runtime/support/files.h"
#include "runtime/support/installation.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;

constexpr std::chrono::milliseconds kCancellationPeriod(10);

// These steer nvcc and clang, and mean nothing to NVRTC.
constexpr std::string_view kWithheldVariables[] = {
    "NVCC_PREPEND_FLAGS=", "NVCC_APPEND_FLAGS=", "CPATH=", "CPLUS_INCLUDE_PATH=", "C_INCLUDE_PATH="};

// The temporary folder of one compilation.
class Workspace {
 public:
  Workspace() {
    std::string pattern = fs::absolute(settings().temporaryDirectory) / "cocl-nvrtc-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
      throw nvrtcFailure(NVRTC_ERROR_INTERNAL_ERROR, text("cannot make a folder in ", settings().temporaryDirectory));
    root_ = pattern;
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
  }

  [[nodiscard]] std::string path(const fs::path& name) const { return root_ / name; }
  [[nodiscard]] const std::map<std::string, std::string>& names() const { return names_; }

  // Returns the file's path.
  std::string write(const fs::path& name, const std::string& contents) const {
    std::error_code ignored;
    fs::create_directories((root_ / name).parent_path(), ignored);
    if (!replaceFile(path(name), contents))
      throw nvrtcFailure(NVRTC_ERROR_INTERNAL_ERROR, text("cannot write ", path(name)));
    return path(name);
  }

  // Writes a source that messages and __FILE__ will call `name`. It is left as it is, without a #line, because cocl
  // finds the places that it must repair through clang's messages.
  std::string writeSource(const std::string& name, const std::string& contents) {
    const std::string file = write(text("__cocl_source_", names_.size(), ".cu"), contents);
    names_[file] = name;
    return file;
  }

 private:
  fs::path root_;
  std::map<std::string, std::string> names_;
};

std::string includeDirective(const std::string& file) {
  return text("#include \"", fs::path(file).filename().string(), "\"\n");
}

std::string markerName(size_t index) { return text("__cocl_name_", index); }

// Returns the file to compile.
std::string writeProgram(Workspace& workspace, const CompileRequest& request, const NvrtcOptions& options) {
  std::string main = includeDirective(workspace.writeSource("command line", options.macros));
  if (options.defaultDevice) {
    main +=
        "#pragma clang attribute push(__attribute__((cocl_default_device)), apply_to = function)\n"
        "#pragma clang attribute push(__attribute__((device)), apply_to = variable(is_global))\n";
  }
  main += options.preIncludes + includeDirective(workspace.writeSource(request.name, request.source));
  if (options.defaultDevice) main += "#pragma clang attribute pop\n#pragma clang attribute pop\n";

  // For each name expression, add a variable that points to it. That instantiates a template, and the variable's value
  // in the image then tells which kernel or variable the expression names.
  std::string markers;
  for (size_t index = 0; index < request.nameExpressions.size(); ++index) {
    markers += text("__attribute__((device, used)) const void* ", markerName(index), " = (const void*)(",
                    request.nameExpressions[index], ");\n");
  }
  main += includeDirective(workspace.writeSource("name expressions", markers));
  return workspace.writeSource("program", main);
}

// NVRTC finds a header by the exact name in the directive, and never beside the header that includes it. So the file
// that has the name only includes the header. Returns the options by which clang finds those files.
Strings writeHeaders(Workspace& workspace, const CompileRequest& request) {
  // Deep enough for names that start with "../".
  fs::path folder = "headers";
  for (const auto& [name, contents] : request.headers) {
    while (!fs::path(name).is_absolute() && *(folder / name).lexically_normal().begin() != "headers") folder /= "in";
  }
  fs::create_directories(workspace.path(folder));
  Strings options = {"-I" + workspace.path(folder)};
  for (const auto& [name, contents] : request.headers) {
    const std::string file = workspace.writeSource(name, contents);
    const std::string directive = text("#include \"", file, "\"\n");
    if (fs::path(name).is_absolute()) {
      const std::string standIn = workspace.write(fs::path(file).filename().replace_extension(".h"), directive);
      options.insert(options.end(), {"-Xclang", "-remap-file", "-Xclang", text(name, ";", standIn)});
    } else {
      fs::create_directories(fs::path(workspace.path(folder / name)).parent_path());
      workspace.write((folder / name).lexically_normal(), directive);
    }
  }
  return options;
}

std::string sourceFolder(const CompileRequest& request) {
  const fs::path folder = fs::path(request.name).parent_path();
  return folder.empty() ? "." : folder.string();
}

// Returns the file that holds the options for clang.
std::string writeClangOptions(const Workspace& workspace, Strings words, const CompileRequest& request,
                              const NvrtcOptions& options) {
  words.insert(words.end(), options.forClang.begin(), options.forClang.end());
  if (options.searchesSourceFolder) words.insert(words.end(), {"-iquote", sourceFolder(request)});
  for (const auto& [file, name] : workspace.names()) words.push_back(text("-ffile-prefix-map=", file, "=", name));
  std::string contents;
  for (const std::string& word : words) contents += text("\"", image::escaped(word, "\"\\"), "\"\n");
  return workspace.write("clang_options", contents);
}

std::string loweredName(const image::Image& image, size_t index) {
  const auto marker = std::ranges::find(image.variables, markerName(index), &image::Variable::name);
  if (marker == image.variables.end()) return {};
  for (const image::Relocation& relocation : marker->relocations) {
    for (const image::Variable& variable : image.variables) {
      if (variable.segment == relocation.target && variable.offset == relocation.addend) return variable.name;
    }
  }
  uint64_t address = 0;
  std::copy_n(marker->initializer.begin(), std::min(marker->initializer.size(), sizeof address),
              reinterpret_cast<uint8_t*>(&address));
  const auto kernel = std::ranges::find(image.kernels, address, &image::Kernel::address);
  return address == 0 || kernel == image.kernels.end() ? std::string() : kernel->name;
}

// The compiler is in the same installation as this library.
std::string compilerPath() { return libraryFolder().parent_path() / "bin" / "cocl"; }

std::vector<char*> pointersTo(Strings& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

pid_t start(Strings command, const std::string& logPath) {
  Strings environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    if (std::ranges::none_of(kWithheldVariables, [&](std::string_view name) { return variable.starts_with(name); }))
      environment.emplace_back(variable);
  }
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, logPath.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, command[0].c_str(), &actions, nullptr, pointersTo(command).data(),
                                pointersTo(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw nvrtcFailure(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
                       text("cannot run ", command[0], ": ", std::strerror(error)));
  return child;
}

// The program may reap the child first and take its exit status, so success is judged by the output file.
void await(pid_t child, const std::function<bool()>& isCancelled) {
  bool cancelled = false;
  if (isCancelled) {
    while (!(cancelled = isCancelled())) {
      if (waitpid(child, nullptr, WNOHANG) != 0) return;
      std::this_thread::sleep_for(kCancellationPeriod);
    }
    kill(child, SIGTERM);
  }
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  if (cancelled) throw NvrtcFailure{NVRTC_ERROR_CANCELLED, ""};
}

struct CompilerOutput {
  std::string product;  // empty after a failure
  std::string log;

  [[nodiscard]] bool isClean() const { return !product.empty() && log.empty(); }
};

CompilerOutput runCompiler(Workspace& workspace, const char* goal, const CompileRequest& request,
                           const NvrtcOptions& options) {
  const std::string main = writeProgram(workspace, request, options);
  const std::string clangOptions = writeClangOptions(workspace, writeHeaders(workspace, request), request, options);
  Strings command = {compilerPath(), "--nvrtc", clangOptions, "-arch=" + options.architecture,
                     goal,           main,      "-o",         workspace.path("product")};
  for (const std::string& folder : options.includeFolders)
    command.insert(command.end(), {"-I", image::escaped(folder, ",")});
  command.insert(command.end(), options.forCocl.begin(), options.forCocl.end());
  await(start(std::move(command), workspace.path("log")), request.isCancelled);
  return {.product = readFile(workspace.path("product")).value_or(""),
          .log = nvrtcLog(readFile(workspace.path("log")).value_or(""), workspace.names())};
}

CompilerOutput compileToImage(const CompileRequest& request, const NvrtcOptions& options) {
  Workspace workspace;
  return runCompiler(workspace, "-ptx", request, options);
}

SharedHeader precompile(CompileRequest request, NvrtcOptions options, const Strings& folders) {
  Workspace workspace;
  request.source = std::string(leadingIncludes(request.source));
  request.nameExpressions.clear();
  const std::string list = workspace.path("included");
  options.forClang.insert(options.forClang.end(),
                          {"-Xclang", "-header-include-file", "-Xclang", list, "-Xclang", "-sys-header-deps"});
  const CompilerOutput output = runCompiler(workspace, "--precompile", request, options);
  if (!output.isClean()) return nullptr;
  std::set<std::string> files;
  std::ifstream lines(list);
  for (std::string file; std::getline(lines, file);) {
    if (!workspace.names().contains(file)) files.insert(file);
  }
  if (logging()) say(text("precompiled the ", files.size(), " headers at the start of ", request.name));
  return PrecompiledHeader::make(output.product, {files.begin(), files.end()}, folders);
}

// Compiles the rest of the source, whose lines keep their numbers. The header has the options' macros and includes too.
CompilerOutput compileAfter(const PrecompiledHeader& header, CompileRequest request, NvrtcOptions options) {
  const std::string_view includes = leadingIncludes(request.source);
  request.source.replace(0, includes.size(), std::ranges::count(includes, '\n'), '\n');
  options.macros.clear();
  options.preIncludes.clear();
  options.forClang.insert(options.forClang.end(), {"-Xclang", "-include-pch", "-Xclang", header.path()});
  return compileToImage(request, options);
}

// Only a clean result is taken from a precompiled header, so the log and the repairs never depend on one.
CompilerOutput compileSharingHeaders(const CompileRequest& request, const NvrtcOptions& options, const Strings& words) {
  std::string key(leadingIncludes(request.source));
  if (key.empty() || !request.headers.empty()) return compileToImage(request, options);
  for (const std::string& word : words) key += '\0' + word;
  Strings folders = options.includeFolders;
  folders.push_back(sourceFolder(request));
  const SharedHeader header =
      findPrecompiledHeader(key, folders, [&] { return precompile(request, options, folders); });
  if (header) {
    if (CompilerOutput output = compileAfter(*header, request, options); output.isClean()) return output;
  }
  CompilerOutput output = compileToImage(request, options);
  if (header && output.isClean()) {
    if (logging()) say(text("dropped the precompiled header, with which ", request.name, " does not compile"));
    dropPrecompiledHeader(key);
  }
  return output;
}

Compilation compilationFrom(const CompilerOutput& output, const CompileRequest& request, const NvrtcOptions& options) {
  const std::string& code = output.product;
  if (code.empty()) throw NvrtcFailure{NVRTC_ERROR_COMPILATION, output.log};
  Compilation compilation;
  compilation.log = output.log;
  const image::Image image = image::read(code);
  for (size_t index = 0; index < request.nameExpressions.size(); ++index) {
    const std::string& expression = request.nameExpressions[index];
    compilation.loweredNames[expression] = loweredName(image, index);
    if (compilation.loweredNames[expression].empty())
      throw nvrtcFailure(NVRTC_ERROR_COMPILATION, expression + " names no kernel or device variable");
  }
  (options.linkTimeOptimization ? compilation.ltoIr : compilation.ptx) = code;
  if (options.architecture.starts_with("sm_")) compilation.cubin = compilation.ptx;
  return compilation;
}

void reportTime(const std::string& file, const std::string& name, std::chrono::nanoseconds time, Compilation& result) {
  const std::string heading = "File name, phase name, metric, unit\n";
  const std::string row = text(name, ", cocl, ", time / std::chrono::milliseconds(1), ", ms\n");
  if (file == "-") {
    result.log += heading + row;
    return;
  }
  std::error_code ignored;
  const bool isNew = !fs::exists(file, ignored);
  if (std::ofstream(file, std::ios::app) << (isNew ? heading : "") << row << std::flush) return;
  result.result = NVRTC_ERROR_TIME_FILE_WRITE_FAILED;
  result.log += nvrtcFailure(result.result, "cannot write " + file).log;
}

}  // namespace

Compilation compile(const CompileRequest& request, const Strings& words) {
  try {
    NvrtcOptions options = parseNvrtcOptions(words);
    options.forCocl.push_back(
        text("-frandom-seed=", std::hash<std::string>()(request.name + request.source + options.macros)));
    const auto started = std::chrono::steady_clock::now();
    Compilation compilation = compilationFrom(compileSharingHeaders(request, options, words), request, options);
    if (options.createsPrecompiledHeader) {
      compilation.precompiledHeaderStatus = NVRTC_ERROR_PCH_CREATE;
      compilation.log += "nvrtc: warning: cocl precompiles headers by itself, and writes no file of them\n";
    }
    if (options.timeFile)
      reportTime(*options.timeFile, request.name, std::chrono::steady_clock::now() - started, compilation);
    return compilation;
  } catch (const NvrtcFailure& failure) {
    Compilation failed;
    failed.result = failure.result;
    failed.log = failure.log;
    return failed;
  }
}

std::string linkDeviceCode(const Strings& contents) {
  try {
    const Workspace workspace;
    Strings command = {compilerPath(), "-dlink", "-cubin", "-o", workspace.path("image")};
    // cocl tells the kinds apart by their contents.
    for (const std::string& input : contents)
      command.push_back(workspace.write(text("input", command.size(), ".o"), input));
    await(start(std::move(command), workspace.path("log")), {});
    if (std::optional<std::string> image = readFile(workspace.path("image"))) return std::move(*image);
    fail(cudaErrorInvalidKernelImage, text("the link failed:\n", readFile(workspace.path("log")).value_or("")));
  } catch (const NvrtcFailure& failure) {
    fail(cudaErrorJitCompilerNotFound, failure.log);
  }
}

}  // namespace cocl::runtime
