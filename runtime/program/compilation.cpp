#include "runtime/program/compilation.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>

#include "image/image.h"
#include "runtime/support/error.h"
#include "runtime/support/files.h"
#include "runtime/support/installation.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

namespace fs = std::filesystem;

struct Refusal {
  nvrtcResult result;
  std::string log;
};

enum class Treatment : uint8_t { Flag, Value, DefaultDevice, IgnoredFlag, IgnoredValue };

struct Option {
  std::string_view longName;
  std::string_view shortName;
  Treatment treatment;
};

// NVRTC's options. Those that are passed on have the same long name in cocl. The ignored ones ask for what cocl does
// anyway, or only tune performance.
constexpr std::array kOptions{
    Option{"--define-macro", "-D", Treatment::Value},
    Option{"--undefine-macro", "-U", Treatment::Value},
    Option{"--include-path", "-I", Treatment::Value},
    Option{"--pre-include", "-include", Treatment::Value},
    Option{"--std", "-std", Treatment::Value},
    Option{"--gpu-architecture", "-arch", Treatment::Value},
    Option{"--ftz", "-ftz", Treatment::Value},
    Option{"--prec-sqrt", "-prec-sqrt", Treatment::Value},
    Option{"--prec-div", "-prec-div", Treatment::Value},
    Option{"--fmad", "-fmad", Treatment::Value},
    Option{"--relocatable-device-code", "-rdc", Treatment::Value},
    Option{"--use_fast_math", "-use_fast_math", Treatment::Flag},
    Option{"--disable-warnings", "-w", Treatment::Flag},
    Option{"--device-debug", "-G", Treatment::Flag},
    Option{"--device-as-default-execution-space", "-default-device", Treatment::DefaultDevice},
    Option{"--device-c", "-dc", Treatment::IgnoredFlag},
    Option{"--device-w", "-dw", Treatment::IgnoredFlag},
    Option{"--generate-line-info", "-lineinfo", Treatment::IgnoredFlag},
    Option{"--extensible-whole-program", "-ewp", Treatment::IgnoredFlag},
    Option{"--extra-device-vectorization", "-extra-device-vectorization", Treatment::IgnoredFlag},
    Option{"--restrict", "-restrict", Treatment::IgnoredFlag},
    Option{"--device-int128", "-device-int128", Treatment::IgnoredFlag},
    Option{"--no-source-include", "-no-source-include", Treatment::IgnoredFlag},
    Option{"--minimal", "-minimal", Treatment::IgnoredFlag},
    Option{"--no-cache", "-no-cache", Treatment::IgnoredFlag},
    Option{"--maxrregcount", "-maxrregcount", Treatment::IgnoredValue},
    Option{"--ptxas-options", "-Xptxas", Treatment::IgnoredValue},
    Option{"--dopt", "-dopt", Treatment::IgnoredValue},
    Option{"--split-compile", "-split-compile", Treatment::IgnoredValue},
    Option{"--builtin-move-forward", "-builtin-move-forward", Treatment::IgnoredValue},
    Option{"--builtin-initializer-list", "-builtin-initializer-list", Treatment::IgnoredValue},
    Option{"--diag-suppress", "-diag-suppress", Treatment::IgnoredValue},
};

struct Arguments {
  std::vector<std::string> words;
  std::string macros;  // as source, since cocl would split a value at its commas
  bool defaultDevice = false;
};

// What follows the name, if the word starts with it.
std::optional<std::string> valueAfter(std::string_view word, std::string_view name) {
  if (!word.starts_with(name)) return std::nullopt;
  word.remove_prefix(name.size());
  const bool joins = name.size() == 2 && name != "-w" && name != "-G";
  if (!word.empty() && word[0] != '=' && word[0] != ' ' && !joins) return std::nullopt;
  return std::string(word.substr(std::min(word.find_first_not_of("= "), word.size())));
}

void addValue(const Option& option, std::string value, Arguments& arguments) {
  if (option.shortName == "-D") {
    const size_t equals = value.find('=');
    arguments.macros +=
        "#define " + (equals == std::string::npos ? value + " 1" : value.replace(equals, 1, " ")) + '\n';
  } else if (option.shortName == "-U") {
    arguments.macros += "#undef " + value + '\n';
  } else if (option.shortName == "-include") {
    arguments.macros += "#include \"" + value + "\"\n";
  } else {
    arguments.words.insert(arguments.words.end(), {std::string(option.longName), value});
  }
}

Arguments translate(const std::vector<std::string>& options) {
  Arguments arguments;
  for (size_t index = 0; index < options.size(); ++index) {
    const std::string& word = options[index];
    std::optional<std::string> value;
    const auto* option = std::ranges::find_if(kOptions, [&](const Option& known) {
      return (value = valueAfter(word, known.longName)) || (value = valueAfter(word, known.shortName));
    });
    if (option == kOptions.end())
      throw Refusal{NVRTC_ERROR_INVALID_OPTION, text("nvrtc: error: unrecognized option ", word, "\n")};
    if ((option->treatment == Treatment::Value || option->treatment == Treatment::IgnoredValue) && value->empty()) {
      if (++index == options.size())
        throw Refusal{NVRTC_ERROR_INVALID_OPTION, text("nvrtc: error: ", word, " needs a value\n")};
      value = options[index];
    }
    if (option->treatment == Treatment::Value) addValue(*option, *value, arguments);
    if (option->treatment == Treatment::Flag) arguments.words.emplace_back(option->longName);
    if (option->treatment == Treatment::DefaultDevice) arguments.defaultDevice = true;
  }
  return arguments;
}

class Workspace {
 public:
  Workspace() {
    std::string pattern = settings().temporaryDirectory + "/cocl-nvrtc-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
      throw Refusal{NVRTC_ERROR_INTERNAL_ERROR,
                    text("nvrtc: error: cannot make a folder in ", settings().temporaryDirectory, "\n")};
    root_ = pattern;
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
  }

  [[nodiscard]] std::string path(const fs::path& name) const { return root_ / name; }

  void write(const fs::path& name, const std::string& contents) const {
    std::error_code ignored;
    fs::create_directories((root_ / name).parent_path(), ignored);
    if (!replaceFile(path(name), contents))
      throw Refusal{NVRTC_ERROR_INTERNAL_ERROR, text("nvrtc: error: cannot write ", path(name), "\n")};
  }

 private:
  fs::path root_;
};

std::string lineDirective(const std::string& name) {
  std::string escaped;
  for (const char letter : name) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter == '\n' ? ' ' : letter;
  }
  return "#line 1 \"" + escaped + "\"\n";
}

// A byte order mark is ignored only at the start of a file, and other text goes before this.
std::string numberedFromOne(const std::string& name, std::string_view contents) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (contents.starts_with(kByteOrderMark)) contents.remove_prefix(kByteOrderMark.size());
  return lineDirective(name).append(contents);
}

std::string markerName(size_t index) { return text("__cocl_name_", index); }

// NVIDIA's NVRTC has no standard headers, so programs define these types themselves, differently from the C library.
// These macros rename the program's types so that the two do not clash.
std::string roomForOwnTypes(const CompileRequest& request) {
  std::string all = request.source;
  for (const auto& [name, contents] : request.headers) all += contents;
  std::string macros;
  for (const char* type : {"int64_t", "uint64_t"}) {
    const std::array definitions{text("long long ", type, ";"), text("long long int ", type, ";"),
                                 text("using ", type, " =")};
    const auto isPresent = [&](const std::string& definition) { return all.find(definition) != std::string::npos; };
    if (std::ranges::any_of(definitions, isPresent)) macros += text("#define ", type, " __cocl_own_", type, "\n");
  }
  return macros;
}

std::string wholeSource(const CompileRequest& request, const Arguments& arguments) {
  std::string source = arguments.macros + "#include <assert.h>\n" + roomForOwnTypes(request);
  if (arguments.defaultDevice) source += "#pragma clang force_cuda_host_device begin\n";
  source += numberedFromOne(request.name, request.source) + "\n\n";
  if (arguments.defaultDevice) source += "#pragma clang force_cuda_host_device end\n";
  // For each name expression, add a variable that points to it. That instantiates a template, and the variable's value
  // in the image then tells which kernel or variable the expression names.
  for (size_t index = 0; index < request.nameExpressions.size(); ++index) {
    source += text(lineDirective("name expression"), "__device__ __attribute__((used)) const void* ", markerName(index),
                   " = (const void*)(", request.nameExpressions[index], ");\n");
  }
  return source;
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

void run(std::vector<std::string> words, const std::string& logPath) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, logPath.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw Refusal{NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
                  text("nvrtc: error: cannot run ", words[0], ": ", std::strerror(error), "\n")};
  // The program may reap the child first and take its exit status, so success is judged by the output file.
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

Compilation compileOrRefuse(const CompileRequest& request, const Arguments& arguments) {
  const Workspace workspace;
  // Deep enough for headers whose names start with "../".
  const fs::path folder = "1/2/3/4/5/6/7/8";
  for (const auto& [name, contents] : request.headers) {
    const fs::path file = (folder / name).lexically_normal();
    if (file.is_absolute() || *file.begin() != "1")
      throw Refusal{NVRTC_ERROR_INVALID_INPUT,
                    text("nvrtc: error: the header name ", name, " must be a relative path\n")};
    workspace.write(file, numberedFromOne(name, contents));
  }
  const fs::path main = folder / "__cocl_program.cu";
  workspace.write(main, wholeSource(request, arguments));

  const fs::path home = fs::path(request.name).parent_path();
  std::vector<std::string> words{compilerPath(),
                                 "-ptx",
                                 "-D__CUDACC_RTC__",
                                 workspace.path(main),
                                 "-o",
                                 workspace.path("image"),
                                 "-I",
                                 workspace.path(folder),
                                 "-iquote",
                                 home.empty() ? "." : home.string()};
  words.insert(words.end(), arguments.words.begin(), arguments.words.end());
  run(std::move(words), workspace.path("log"));

  Compilation compilation{
      NVRTC_SUCCESS, readFile(workspace.path("log")).value_or(""), readFile(workspace.path("image")).value_or(""), {}};
  if (compilation.image.empty()) throw Refusal{NVRTC_ERROR_COMPILATION, compilation.log};
  const image::Image image = image::read(compilation.image);
  for (size_t index = 0; index < request.nameExpressions.size(); ++index) {
    const std::string& expression = request.nameExpressions[index];
    compilation.loweredNames[expression] = loweredName(image, index);
    if (compilation.loweredNames[expression].empty()) {
      throw Refusal{NVRTC_ERROR_COMPILATION,
                    text("nvrtc: error: ", expression, " names no kernel or device variable\n")};
    }
  }
  return compilation;
}

}  // namespace

Compilation compile(const CompileRequest& request, const std::vector<std::string>& options) {
  try {
    return compileOrRefuse(request, translate(options));
  } catch (const Refusal& refusal) {
    return {refusal.result, refusal.log, {}, {}};
  }
}

}  // namespace cocl::runtime
