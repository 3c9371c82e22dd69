// What the program has said about an allocation since it was made.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "runtime/support/bytes.h"
#include "runtime/support/handle_table.h"

namespace cocl::runtime {

// Advice about managed memory. A device of cudaCpuDeviceId is the host.
struct Advice {
  bool isReadMostly = false;
  int preferredDevice = cudaInvalidDeviceId;
  int lastPrefetchDevice = cudaInvalidDeviceId;
  std::set<int> accessingDevices;

  bool operator==(const Advice&) const = default;
};

class AllocationNotes {
 public:
  const uint64_t serial = newSerial();
  // Whether the copies and fills without "Async" wait even when all their memory is the device's.
  std::atomic<bool> synchronous{false};

  void advise(Address begin, size_t bytes, const std::function<void(Advice&)>& change);
  // The advice that holds for all of the range.
  Advice commonAdvice(Address begin, size_t bytes);

 private:
  using Pieces = std::map<Address, Advice>;  // each lasts until the next
  Pieces::iterator pieceStartingAt(Address address);

  std::mutex mutex_;
  Pieces pieces_;
};

}  // namespace cocl::runtime
