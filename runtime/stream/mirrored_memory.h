// The mirrors that one command uses; see memory/mirror.h.
#pragma once

#include <vector>

#include <concepts>
#include "runtime/memory/host_views.h"
#include "runtime/stream/stream.h"

namespace cocl::runtime {

class MirroredMemory {
 public:
  // `mirror` is that of the allocation's view. Nothing is added if it is null.
  void add(const Allocation* allocation, std::shared_ptr<Mirror> mirror, bool writes = true);

  // Whether kernels find some of it at other addresses than the program does.
  [[nodiscard]] bool anyIsAtAnotherAddress() const;
  // See image::ArgumentKind::AddressMap.
  [[nodiscard]] std::vector<uint64_t> addressMap() const;

  [[nodiscard]] const std::vector<MirrorUse>& uses() const { return uses_; }

  // Call before the command. It makes earlier copies into the host's memory finish, so that their bytes reach the
  // mirrors.
  void awaitCopies(Stream& stream) const;
  // Most launches use no mirror, and should not pay for a std::function.
  void makeAvailable(cl_command_queue queue, const std::invocable auto& enqueue) const {
    uses_.empty() ? enqueue() : Mirror::makeAvailable(uses_, queue, enqueue);
  }

 private:
  std::vector<MirrorUse> uses_;  // in the order of their addresses
  bool copiesBypassMirrors_ = false;
};

bool anyMirrorIsPossible();

}  // namespace cocl::runtime
