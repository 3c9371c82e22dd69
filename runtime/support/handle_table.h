// Maps the handles that programs hold to objects. By default a handle is a serial number that is never reused, and no
// handle is ever dereferenced, so a stale or foreign one gives an error instead of a crash.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>
#include <vector>

#include "runtime/support/error.h"

namespace cocl::runtime {

inline uintptr_t newSerial() {
  // Starts above every valid address and the handles of the special streams. The top bit stays clear, since bindings
  // such as cuda.core's pass a handle through intptr_t and refuse a negative one.
  static std::atomic<uintptr_t> next{uintptr_t{0x0C0C} << 48};
  return next += 0x10;
}

template <class T, cudaError_t kUnknown = cudaErrorInvalidResourceHandle>
class HandleTable {
 public:
  // Converts to the handle type of either API.
  struct Handle {
    uintptr_t serial;
    template <class Opaque>
    operator Opaque*() const {
      return reinterpret_cast<Opaque*>(serial);
    }
  };

  Handle add(std::shared_ptr<T> object, uintptr_t serial = newSerial()) {
    const std::lock_guard lock(mutex_);
    objects_.emplace(serial, std::move(object));
    return {serial};
  }

  std::shared_ptr<T> get(const void* handle) const {
    auto object = find(handle);
    require(object != nullptr, kUnknown);
    return object;
  }

  // Gives null for an unknown handle.
  std::shared_ptr<T> find(const void* handle) const {
    const std::shared_lock lock(mutex_);
    const auto found = objects_.find(reinterpret_cast<uintptr_t>(handle));
    return found == objects_.end() ? nullptr : found->second;
  }

  // The handle of an object that satisfies the predicate, or null.
  template <class Predicate>
  Handle handleWhere(const Predicate& wanted) const {
    const std::shared_lock lock(mutex_);
    for (const auto& [serial, object] : objects_) {
      if (wanted(*object)) return {serial};
    }
    return {0};
  }

  std::shared_ptr<T> remove(const void* handle) {
    auto object = discard(handle);
    require(object != nullptr, kUnknown);
    return object;
  }

  // Gives null for an unknown handle.
  std::shared_ptr<T> discard(const void* handle) {
    const std::lock_guard lock(mutex_);
    auto node = objects_.extract(reinterpret_cast<uintptr_t>(handle));
    return node.empty() ? nullptr : std::move(node.mapped());
  }

  template <class Predicate>
  void removeIf(const Predicate& doomed) {
    std::vector<std::shared_ptr<T>> removed;  // destroyed after the lock is released
    const std::lock_guard lock(mutex_);
    for (auto entry = objects_.begin(); entry != objects_.end();) {
      if (doomed(*entry->second)) {
        removed.push_back(std::move(entry->second));
        entry = objects_.erase(entry);
      } else {
        ++entry;
      }
    }
  }

 private:
  mutable std::shared_mutex mutex_;
  std::unordered_map<uintptr_t, std::shared_ptr<T>> objects_;
};

}  // namespace cocl::runtime
