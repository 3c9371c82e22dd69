// Modules are found by their first bytes, so it does not matter which section holds them or how a file was stripped.
#include "runtime/ahead/find_modules.h"

#include <cctype>
#include <cstring>

#include "image/fatbin.h"
#include "runtime/program/module_input.h"
#include "runtime/support/error.h"
#include "runtime/support/files.h"

namespace cocl::runtime {
namespace {

using namespace std::string_view_literals;

constexpr auto kImageStart = "// cocl module image "sv;
// Its mark, its version and the size of its header.
constexpr auto kFatbinStart = "\x50\xED\x55\xBA\x01\x00\x10\x00"sv;

std::vector<std::string_view> restsFrom(std::string_view start, std::string_view bytes) {
  std::vector<std::string_view> rests;
  for (size_t at = bytes.find(start); at != std::string_view::npos; at = bytes.find(start, at + 1))
    rests.push_back(bytes.substr(at));
  return rests;
}

// Other data may start as a fatbin does, but hardly goes on with a length that fits the file.
bool hasFittingLength(std::string_view rest) {
  uint64_t length = 0;
  if (rest.size() < kFatbinStart.size() + sizeof length) return false;
  rest.copy(reinterpret_cast<char*>(&length), sizeof length, kFatbinStart.size());
  return length != 0 && length < rest.size();
}

std::vector<image::Image> modulesInside(std::string_view bytes) {
  std::vector<image::Image> modules;
  for (const std::string_view rest : restsFrom(kImageStart, bytes)) {
    // Without a version it is only a string in code that reads images.
    if (rest.size() > kImageStart.size() && std::isdigit(static_cast<unsigned char>(rest[kImageStart.size()])) != 0)
      modules.push_back(readImage(rest));
  }
  std::optional<Error> machineCode;
  for (const std::string_view rest : restsFrom(kFatbinStart, bytes)) {
    try {
      if (hasFittingLength(rest)) modules.push_back(readImage(rest));
    } catch (const Error& error) {
      // nvcc's link adds such a fatbin to every program.
      if (error.code() != cudaErrorNoKernelImageForDevice) throw;
      machineCode = error;
    }
  }
  if (modules.empty() && machineCode) fail(machineCode->code(), machineCode->what());
  return modules;
}

}  // namespace

std::vector<image::Image> findModules(const std::string& path) try {
  const std::optional<std::string> bytes = readFile(path);
  if (!bytes) fail(cudaErrorFileNotFound, std::strerror(errno));
  const bool isContainer = bytes->starts_with("\177ELF") || bytes->starts_with("!<arch>\n");
  std::vector<image::Image> modules = isContainer ? modulesInside(*bytes) : std::vector{readImage(*bytes)};
  std::erase_if(modules, [](const image::Image& module) { return module.needsLink || module.kernels.empty(); });
  if (modules.empty()) {
    fail(cudaErrorInvalidKernelImage,
         "it has no kernels that are ready to run; name the file that they are linked into, such as a shared library");
  }
  return modules;
} catch (const Error& error) {
  fail(error.code(), text(path, ": ", error.what()));
}

}  // namespace cocl::runtime
