#include "runtime/stream/mirrored_memory.h"

#include <algorithm>

#include "runtime/memory/pager.h"

namespace cocl::runtime {

bool anyMirrorIsPossible() { return pager::inUse() || addressSpace().hasViews(); }

void MirroredMemory::add(const Allocation* allocation, std::shared_ptr<Mirror> mirror, bool writes) {
  if (!mirror) return;
  if (allocation != nullptr && (!allocation->block || allocation->block->slab().mirror != mirror))
    copiesBypassMirrors_ = true;
  const auto position =
      std::ranges::lower_bound(uses_, mirror->begin(), {}, [](const MirrorUse& use) { return use.mirror->begin(); });
  if (position != uses_.end() && position->mirror == mirror) {
    position->writes |= writes;
  } else {
    uses_.insert(position, {std::move(mirror), writes});
  }
}

bool MirroredMemory::anyIsAtAnotherAddress() const {
  return std::ranges::any_of(uses_, [](const MirrorUse& use) { return use.mirror->addressOffset() != 0; });
}

std::vector<uint64_t> MirroredMemory::addressMap() const {
  std::vector<uint64_t> map{0};
  for (const auto& [mirror, writes] : uses_) {
    if (mirror->addressOffset() == 0) continue;
    map.insert(map.end(), {mirror->begin(), mirror->begin() + mirror->bytes(), mirror->addressOffset()});
    ++map.front();
  }
  return map;
}

void MirroredMemory::awaitCopies(Stream& stream) const {
  if (copiesBypassMirrors_) stream.updateMirrors();
}

}  // namespace cocl::runtime
