#include "runtime/support/error.h"

#include <cstdio>
#include <mutex>
#include <unordered_set>

namespace cocl::runtime {
namespace {

struct Said {
  std::mutex mutex;
  std::unordered_set<size_t> hashes;
};

}  // namespace

void fail(cudaError_t code, const std::string& explanation) { throw Error(code, explanation); }

void unsupported(const std::string& what) { fail(cudaErrorNotSupported, what + " is not supported"); }

void say(const std::string& message) { std::fprintf(stderr, "cocl: %s\n", message.c_str()); }

void sayOnce(const std::string& message) {
  Said& said = immortal<Said>();
  const std::lock_guard lock(said.mutex);
  if (said.hashes.insert(std::hash<std::string>{}(message)).second) say(message);
}

}  // namespace cocl::runtime
