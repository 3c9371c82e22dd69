// Programs such as CuPy compile thousands of small sources that start with the same includes, and reading those takes
// most of NVRTC's time. So a start that recurs is precompiled, and kept for the life of the process.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cocl::runtime {

// The lines at the start of a source that are blank or only `#include <...>`. Empty if none includes anything.
std::string_view leadingIncludes(std::string_view source);

class PrecompiledHeader {
 public:
  // `files` are the headers that went into `contents`, and `folders` those that were searched for them. Gives null if
  // one of the headers is so new that a further change might not show in its times.
  static std::shared_ptr<const PrecompiledHeader> make(std::string_view contents, std::vector<std::string> files,
                                                       const std::vector<std::string>& folders);
  PrecompiledHeader() = default;
  PrecompiledHeader(const PrecompiledHeader&) = delete;
  PrecompiledHeader& operator=(const PrecompiledHeader&) = delete;
  ~PrecompiledHeader();

  // Where a child process can read it. It is a file in memory, so even a crash leaves nothing behind.
  [[nodiscard]] std::string path() const;
  // Whether no header has changed, and no other of its name has appeared in these folders.
  [[nodiscard]] bool isCurrent(const std::vector<std::string>& folders) const;

 private:
  int descriptor_ = -1;
  std::vector<std::string> files_;
  std::string state_;
};

using SharedHeader = std::shared_ptr<const PrecompiledHeader>;

// The header for `key`, which stands for the includes and all options, or null. Calls `precompile` once the key has
// recurred. That may give null, and is then called ever more rarely.
SharedHeader findPrecompiledHeader(const std::string& key, const std::vector<std::string>& folders,
                                   const std::function<SharedHeader()>& precompile);
// Drops a header with which a sound source did not compile.
void dropPrecompiledHeader(const std::string& key);

}  // namespace cocl::runtime
