// What the fuzz targets share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace cocl::fuzz {

inline void expect(bool holds, const std::string& otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise.c_str());
  std::abort();
}

inline std::string load(const std::filesystem::path& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream(path).read(bytes.data(), bytes.size());
  return bytes;
}

inline void save(const std::filesystem::path& path, const std::string& bytes) { std::ofstream(path) << bytes; }

// It is removed when the process ends.
inline const std::filesystem::path& temporaryFolder() {
  static const struct Folder {
    Folder() {
      std::string name = std::filesystem::temp_directory_path() / "cocl-fuzz-XXXXXX";
      expect(mkdtemp(name.data()) != nullptr, "cannot make " + name);
      path = name;
    }
    ~Folder() { std::filesystem::remove_all(path); }
    std::filesystem::path path;
  } folder;
  return folder.path;
}

}  // namespace cocl::fuzz
