#include "runtime/memory/allocation_notes.h"

namespace cocl::runtime {

AllocationNotes::Pieces::iterator AllocationNotes::pieceStartingAt(Address address) {
  const auto next = pieces_.upper_bound(address);
  return pieces_.try_emplace(next, address, next == pieces_.begin() ? Advice() : std::prev(next)->second);
}

void AllocationNotes::advise(Address begin, size_t bytes, const std::function<void(Advice&)>& change) {
  const std::lock_guard lock(mutex_);
  const auto end = pieceStartingAt(begin + bytes);
  for (auto piece = pieceStartingAt(begin); piece != end; ++piece) change(piece->second);
  // Neighbours that agree are joined, so that the list stays short however often the program prefetches.
  for (auto piece = std::next(pieces_.begin()); piece != pieces_.end();)
    piece = piece->second == std::prev(piece)->second ? pieces_.erase(piece) : std::next(piece);
}

Advice AllocationNotes::commonAdvice(Address begin, size_t bytes) {
  const std::lock_guard lock(mutex_);
  auto piece = pieces_.upper_bound(begin);
  Advice common = piece == pieces_.begin() ? Advice() : std::prev(piece)->second;
  for (; piece != pieces_.end() && piece->first < begin + bytes; ++piece) {
    const Advice& other = piece->second;
    common.isReadMostly &= other.isReadMostly;
    if (other.preferredDevice != common.preferredDevice) common.preferredDevice = cudaInvalidDeviceId;
    if (other.lastPrefetchDevice != common.lastPrefetchDevice) common.lastPrefetchDevice = cudaInvalidDeviceId;
    std::erase_if(common.accessingDevices, [&](int device) { return !other.accessingDevices.contains(device); });
  }
  return common;
}

}  // namespace cocl::runtime
