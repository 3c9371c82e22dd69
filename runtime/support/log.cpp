#include "runtime/support/log.h"

#include <cstdio>
#include <mutex>
#include <unordered_set>

#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

struct WrittenLines {
  std::mutex mutex;
  std::unordered_set<size_t> hashes;
};

}  // namespace

void say(const std::string& message) { std::fprintf(stderr, "cocl: %s\n", message.c_str()); }

void sayOnce(const std::string& message) {
  WrittenLines& written = immortal<WrittenLines>();
  const std::lock_guard lock(written.mutex);
  if (written.hashes.insert(std::hash<std::string>{}(message)).second) say(message);
}

}  // namespace cocl::runtime
