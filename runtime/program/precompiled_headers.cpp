#include "runtime/program/precompiled_headers.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <ctime>
#include <fstream>
#include <list>
#include <mutex>
#include <regex>
#include <set>

#include "runtime/support/immortal.h"
#include "runtime/support/text.h"

namespace cocl::runtime {
namespace {

using Strings = std::vector<std::string>;

// One with CUB in it takes 13 MB.
constexpr size_t kMaxKeys = 8;
// The coarsest times that file systems keep.
constexpr time_t kFileTimeSeconds = 2;
// Matching a longer line could overflow the stack.
constexpr size_t kMaxIncludeLine = 512;

std::string stateOfFile(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return "-";
  return text(status.st_ino, " ", status.st_size, " ", status.st_ctim.tv_sec, ".", status.st_ctim.tv_nsec, ";");
}

// Any tail of a header's path may be the name by which it was included.
std::string stateOf(const Strings& files, const Strings& folders) {
  std::string state;
  std::set<std::string_view> tails;
  for (const std::string& file : files) {
    state += stateOfFile(file);
    for (size_t slash = file.find('/'); slash != std::string::npos; slash = file.find('/', slash + 1))
      tails.insert(std::string_view(file).substr(slash));
  }
  for (const std::string& folder : folders) {
    for (const std::string_view tail : tails) state += stateOfFile(std::string(folder).append(tail));
  }
  return state;
}

bool isSettled(const std::string& file) {
  struct stat status{};
  return stat(file.c_str(), &status) == 0 && status.st_ctim.tv_sec + kFileTimeSeconds < std::time(nullptr);
}

struct Entry {
  std::string key;
  SharedHeader header;
  size_t misses = 0;
};

struct RecentKeys {
  // Makes the key the most recent one.
  Entry& operator[](const std::string& key) {
    const auto found = std::ranges::find(entries, key, &Entry::key);
    if (found == entries.end()) {
      entries.push_front({.key = key, .header = nullptr});
    } else {
      entries.splice(entries.begin(), entries, found);
    }
    if (entries.size() > kMaxKeys) entries.pop_back();
    return entries.front();
  }

  std::mutex mutex;
  std::list<Entry> entries;
};

}  // namespace

std::string_view leadingIncludes(std::string_view source) {
  const std::regex includeOrBlank(R"([ \t]*(#[ \t]*include[ \t]*<[^>]+>[ \t]*)?\r?)");
  size_t length = 0;
  for (size_t start = 0, end = 0; (end = source.find('\n', start)) != std::string_view::npos; start = end + 1) {
    const std::string_view line = source.substr(start, end - start);
    if (line.size() > kMaxIncludeLine || !std::regex_match(line.begin(), line.end(), includeOrBlank)) break;
    if (line.find('#') != std::string_view::npos) length = end + 1;
  }
  return source.substr(0, length);
}

SharedHeader PrecompiledHeader::make(std::string_view contents, Strings files, const Strings& folders) {
  auto header = std::make_shared<PrecompiledHeader>();
  header->files_ = std::move(files);
  header->state_ = stateOf(header->files_, folders);
  if (!std::ranges::all_of(header->files_, isSettled)) return nullptr;
  header->descriptor_ = memfd_create("cocl-precompiled-header", MFD_CLOEXEC);
  if (header->descriptor_ < 0 || !(std::ofstream(header->path()) << contents << std::flush)) return nullptr;
  return header;
}

PrecompiledHeader::~PrecompiledHeader() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string PrecompiledHeader::path() const { return text("/proc/", getpid(), "/fd/", descriptor_); }

bool PrecompiledHeader::isCurrent(const Strings& folders) const { return stateOf(files_, folders) == state_; }

SharedHeader findPrecompiledHeader(const std::string& key, const Strings& folders,
                                   const std::function<SharedHeader()>& precompile) {
  auto& recent = immortal<RecentKeys>();
  std::unique_lock lock(recent.mutex);
  SharedHeader header = recent[key].header;
  lock.unlock();
  if (header && header->isCurrent(folders)) return header;

  lock.lock();
  recent[key].header = nullptr;
  const size_t misses = ++recent[key].misses;
  lock.unlock();
  if (misses == 1 || !std::has_single_bit(misses)) return nullptr;

  header = precompile();
  lock.lock();
  return recent[key].header = header;
}

void dropPrecompiledHeader(const std::string& key) {
  auto& recent = immortal<RecentKeys>();
  const std::scoped_lock lock(recent.mutex);
  recent[key].header = nullptr;
}

}  // namespace cocl::runtime
