#include "runtime/support/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "runtime/support/process_state.h"

namespace cocl::runtime {

std::optional<std::string> readFile(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  std::string contents;
  std::array<char, 16384> buffer{};
  ssize_t count = 0;
  do {
    count = read(file, buffer.data(), buffer.size());
    if (count > 0) contents.append(buffer.data(), count);
  } while (count > 0 || (count < 0 && errno == EINTR));
  close(file);
  return count == 0 ? std::optional(std::move(contents)) : std::nullopt;
}

bool replaceFile(const std::string& path, std::string_view contents) {
  // A process that is told to end leaves no draft behind.
  const BlockedSignals signals;
  std::string draft = path + ".XXXXXX";
  const int file = mkostemp(draft.data(), O_CLOEXEC);
  if (file < 0) return false;
  while (!contents.empty()) {
    const ssize_t count = write(file, contents.data(), contents.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) break;
    contents.remove_prefix(count);
  }
  const bool done = close(file) == 0 && contents.empty() && std::rename(draft.c_str(), path.c_str()) == 0;
  if (!done) unlink(draft.c_str());
  return done;
}

}  // namespace cocl::runtime
