// Built kernels on disk. The cache only saves time, so anything that is wrong with it counts as a miss.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cocl::runtime {

class KernelCache {
 public:
  // Makes the directory. One that another user could write to is not used, since its entries are run as code.
  KernelCache(std::string directory, uint64_t capacityBytes);

  [[nodiscard]] bool enabled() const { return !directory_.empty(); }
  // Only checks that the entry's file exists, so a damaged entry counts too.
  [[nodiscard]] bool holds(std::string_view key) const;
  [[nodiscard]] std::optional<std::string> load(std::string_view key) const;

  // Drops the least recently used entries when they no longer fit.
  void store(std::string_view key, std::string_view value) const;

 private:
  [[nodiscard]] std::string pathOf(std::string_view key) const;
  void evict() const;

  std::string directory_;
  uint64_t capacityBytes_;
};

}  // namespace cocl::runtime
