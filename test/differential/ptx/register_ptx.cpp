// Linked with --wrap, this makes a program register the text of PROGRAM.ptx in place of its module image.
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

namespace {

struct Wrapper {
  int magic;
  int version;
  const char* image;
};

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker chooses these names
extern "C" void** __real___cudaRegisterFatBinary(const void* wrapper);

extern "C" void** __wrap___cudaRegisterFatBinary(const void* original) {
  const std::string path = std::filesystem::read_symlink("/proc/self/exe").string() + ".ptx";
  std::ifstream file(path);
  if (!file) {
    std::perror(path.c_str());
    std::exit(1);
  }
  // The runtime may read it until the process ends.
  static const auto* ptx = new std::string(std::istreambuf_iterator<char>(file), {});
  Wrapper wrapper = *static_cast<const Wrapper*>(original);
  wrapper.image = ptx->c_str();
  return __real___cudaRegisterFatBinary(&wrapper);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
