// An entry is a file with a checksum line, the whole key, and the value. The key is stored because the file's name is
// only a hash of it.
#include "runtime/device/kernel_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "runtime/support/error.h"
#include "runtime/support/files.h"
#include "runtime/support/log.h"

namespace cocl::runtime {
namespace {

// Eviction deletes only files with this in their name. That includes temporary files that a killed process left.
constexpr std::string_view kSuffix = ".cocl-kernel";

std::string hashOf(std::string_view bytes) { return std::to_string(std::hash<std::string_view>{}(bytes)); }

bool makePrivateDirectory(const std::string& path) {
  for (size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
    mkdir(path.substr(0, slash).c_str(), S_IRWXU);
  }
  mkdir(path.c_str(), S_IRWXU);
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) return false;
  const bool othersWrite =
      (status.st_mode & S_IWOTH) != 0 || ((status.st_mode & S_IWGRP) != 0 && status.st_gid != getegid());
  if (status.st_uid == geteuid() && !othersWrite) return true;
  sayOnce(text("kernels are not cached, because another user could write to ", path));
  return false;
}

std::string keyField(std::string_view key) { return text(key.size(), "\n", key); }

}  // namespace

KernelCache::KernelCache(std::string directory, uint64_t capacityBytes)
    : directory_(std::move(directory)), capacityBytes_(capacityBytes) {
  if (directory_.empty() || capacityBytes == 0 || !makePrivateDirectory(directory_)) directory_.clear();
}

std::string KernelCache::pathOf(std::string_view key) const { return text(directory_, "/", hashOf(key), kSuffix); }

bool KernelCache::holds(std::string_view key) const { return enabled() && access(pathOf(key).c_str(), R_OK) == 0; }

std::optional<std::string> KernelCache::load(std::string_view key) const {
  if (!enabled()) return std::nullopt;
  const std::string path = pathOf(key);
  const std::string entry = readFile(path).value_or("");
  const size_t lineEnd = entry.find('\n');
  if (lineEnd == std::string::npos) return std::nullopt;
  const std::string_view body = std::string_view(entry).substr(lineEnd + 1);
  const std::string expected = keyField(key);
  if (entry.substr(0, lineEnd) != hashOf(body) || !body.starts_with(expected)) return std::nullopt;
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return std::string(body.substr(expected.size()));
}

void KernelCache::store(std::string_view key, std::string_view value) const {
  if (!enabled()) return;
  const std::string body = text(keyField(key), value);
  if (replaceFile(pathOf(key), text(hashOf(body), "\n", body))) evict();
}

void KernelCache::evict() const {
  struct Entry {
    std::tuple<time_t, long> used;
    uint64_t bytes;
    std::string name;
  };
  DIR* directory = opendir(directory_.c_str());
  if (directory == nullptr) return;
  std::vector<Entry> entries;
  uint64_t total = 0;
  while (const dirent* file = readdir(directory)) {
    struct stat status{};
    if (std::string_view(file->d_name).find(kSuffix) == std::string_view::npos) continue;
    if (fstatat(dirfd(directory), file->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    entries.push_back(
        {{status.st_mtim.tv_sec, status.st_mtim.tv_nsec}, static_cast<uint64_t>(status.st_size), file->d_name});
    total += status.st_size;
  }
  std::ranges::sort(entries, {}, &Entry::used);
  for (const Entry& entry : entries) {
    if (total <= capacityBytes_) break;
    unlinkat(dirfd(directory), entry.name.c_str(), 0);
    total -= entry.bytes;
  }
  closedir(directory);
}

}  // namespace cocl::runtime
