#include "runtime/stream/virtual_memory.h"

#include <sys/mman.h>

#include <bit>
#include <ranges>

#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

constexpr int kReservation = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

struct Mapped {
  size_t bytes;
  std::shared_ptr<PhysicalMemory> memory;
  std::map<const Device*, cudaMemAccessFlags> access = {};  // only of the devices that have some
};
using Mappings = std::map<Address, Mapped>;

struct Reserved {
  size_t bytes;
  Mapping pages;  // larger, so that it holds an aligned range
};

struct VirtualMemory {
  std::mutex mutex;
  std::map<Address, Reserved> reservations;
  Mappings mappings;
};

bool isGranular(size_t number) { return number % kMappingGranule == 0; }

// The entry whose range holds the address, or the end.
template <class Ranges>
auto rangeHolding(Ranges& ranges, Address address) {
  const auto next = ranges.upper_bound(address);
  if (next == ranges.begin()) return ranges.end();
  const auto before = std::prev(next);
  return address - before->first < before->second.bytes ? before : ranges.end();
}

bool overlapsMapping(Mappings& mappings, Address address, size_t bytes) {
  return rangeHolding(mappings, address) != mappings.end() ||
         mappings.lower_bound(address) != mappings.lower_bound(address + bytes);
}

// Throws unless mappings fill the range exactly.
auto mappingsFilling(Mappings& mappings, Address address, size_t bytes) {
  const std::ranges::subrange range(mappings.lower_bound(address),
                                    mappings.lower_bound(multiplyAdd(address, 1, bytes)));
  Address end = address;
  for (const auto& [begin, mapped] : range) {
    require(begin == end);
    end += mapped.bytes;
  }
  require(bytes > 0 && end == address + bytes);
  return range;
}

// Kernels and copies run from one mapping into the next. So the table of allocations gets one entry for each run of
// accessible neighbours, and those round a changed range are made again.
void publishRuns(Mappings& mappings, Address address, size_t bytes) {
  Address begin = address;
  Address end = address + bytes;
  for (auto before = rangeHolding(mappings, begin - 1); before != mappings.end();
       before = rangeHolding(mappings, begin - 1))
    begin = before->first;
  while (mappings.contains(end)) end += mappings.at(end).bytes;

  struct Run {
    Address begin;
    size_t bytes;
    Device* device;
  };
  std::vector<Run> runs;
  for (const auto& [start, mapped] : std::ranges::subrange(mappings.lower_bound(begin), mappings.lower_bound(end))) {
    if (mapped.access.empty()) continue;
    if (runs.empty() || runs.back().begin + runs.back().bytes != start)
      runs.push_back({start, 0, &mapped.memory->device});
    runs.back().bytes += mapped.bytes;
  }
  std::vector<AllocationRef> allocations;
  allocations.reserve(runs.size());
  for (const Run& run : runs) {
    allocations.push_back(std::make_shared<Allocation>(run.begin, run.bytes, MemoryKind::Device, Origin::Mapped,
                                                       &primaryContext(*run.device), 0,
                                                       blockOfPages(*run.device, run.begin, run.bytes)));
  }
  addressSpace().replaceWithin(begin, end - begin, allocations);
}

// A kernel that met a page without access would end the process.
void waitForAllWork() {
  for (Context* context : allContexts()) {
    for (const auto& stream : context->streams()) stream->waitForOwnWork();
  }
}

}  // namespace

PhysicalMemory::PhysicalMemory(Device& owner, size_t size) : device(owner), bytes(size) {
  requireVirtualMemory(device);
  require(bytes > 0 && isGranular(bytes));
  if (bytes > freeBytes(device) / 2) trimHeaps(device);
  require(bytes <= freeBytes(device), cudaErrorMemoryAllocation);
  pages_ = {bytes, PROT_NONE, MAP_SHARED | MAP_ANONYMOUS};
  device.reservedBytes += bytes;
}

// With an old size of zero, mremap makes a second mapping of shared pages. Unlike a file, that needs no descriptor, of
// which a process has too few.
void PhysicalMemory::mapAt(Address address, size_t offset, size_t count) const {
  require(isGranular(offset) && offset <= bytes && count <= bytes - offset);
  void* mapped =
      mremap(pointerTo(pages_.address() + offset), 0, count, MREMAP_MAYMOVE | MREMAP_FIXED, pointerTo(address));
  require(mapped != MAP_FAILED, cudaErrorMemoryAllocation);
}

void requireVirtualMemory(const Device& device) {
  if (!device.capabilities().sharesHostMemory)
    unsupported(text("virtual memory management on ", device.capabilities().name));
}

Address reserveAddresses(size_t bytes, size_t alignment, Address wish) {
  require(bytes > 0 && isGranular(bytes) && isGranular(wish) && (alignment == 0 || std::has_single_bit(alignment)));
  alignment = std::max(alignment, kMappingGranule);
  Mapping pages(bytes, PROT_NONE, kReservation, -1, wish);
  if (pages.address() % alignment != 0)
    pages = {multiplyAdd(bytes, 1, alignment, cudaErrorMemoryAllocation), PROT_NONE, kReservation};
  const Address address = roundUp(pages.address(), alignment);
  VirtualMemory& all = immortal<VirtualMemory>();
  const std::lock_guard lock(all.mutex);
  all.reservations.emplace(address, Reserved{bytes, std::move(pages)});
  return address;
}

void freeAddresses(Address address, size_t bytes) {
  VirtualMemory& all = immortal<VirtualMemory>();
  const std::lock_guard lock(all.mutex);
  const auto found = all.reservations.find(address);
  require(found != all.reservations.end() && found->second.bytes == bytes &&
          !overlapsMapping(all.mappings, address, bytes));
  all.reservations.erase(found);
}

void mapMemory(Address address, size_t bytes, std::shared_ptr<PhysicalMemory> memory, size_t offset) {
  require(bytes > 0 && isGranular(address) && isGranular(bytes));
  const Address end = multiplyAdd(address, 1, bytes);
  VirtualMemory& all = immortal<VirtualMemory>();
  const std::lock_guard lock(all.mutex);
  for (Address covered = address; covered < end;) {
    const auto reserved = rangeHolding(all.reservations, covered);
    require(reserved != all.reservations.end());
    covered = reserved->first + reserved->second.bytes;
  }
  require(!overlapsMapping(all.mappings, address, bytes));
  memory->mapAt(address, offset, bytes);
  all.mappings.emplace(address, Mapped{bytes, std::move(memory)});
}

void unmapMemory(Address address, size_t bytes) {
  waitForAllWork();
  VirtualMemory& all = immortal<VirtualMemory>();
  const std::lock_guard lock(all.mutex);
  const auto doomed = mappingsFilling(all.mappings, address, bytes);
  all.mappings.erase(doomed.begin(), doomed.end());
  publishRuns(all.mappings, address, bytes);
  Mapping(bytes, PROT_NONE, kReservation | MAP_FIXED, -1, address).disown();
}

void setAccess(Address address, size_t bytes, const Device& user, cudaMemAccessFlags flags) {
  requireVirtualMemory(user);
  require(flags == cudaMemAccessFlagsProtNone || flags == cudaMemAccessFlagsProtRead ||
          flags == cudaMemAccessFlagsProtReadWrite);
  if (flags == cudaMemAccessFlagsProtNone) waitForAllWork();
  VirtualMemory& all = immortal<VirtualMemory>();
  const std::lock_guard lock(all.mutex);
  for (auto& [begin, mapped] : mappingsFilling(all.mappings, address, bytes)) {
    mapped.access[&user] = flags;
    if (flags == cudaMemAccessFlagsProtNone) mapped.access.erase(&user);
    const int protection = mapped.access.empty() ? PROT_NONE : PROT_READ | PROT_WRITE;
    require(mprotect(pointerTo(begin), mapped.bytes, protection) == 0, cudaErrorMemoryAllocation);
  }
  publishRuns(all.mappings, address, bytes);
}

cudaMemAccessFlags accessAt(Address address, const Device& user) {
  VirtualMemory& all = immortal<VirtualMemory>();
  const std::lock_guard lock(all.mutex);
  const auto found = rangeHolding(all.mappings, address);
  require(found != all.mappings.end());
  return found->second.access.contains(&user) ? found->second.access.at(&user) : cudaMemAccessFlagsProtNone;
}

std::shared_ptr<PhysicalMemory> memoryMappedAt(Address address) {
  VirtualMemory& all = immortal<VirtualMemory>();
  const std::lock_guard lock(all.mutex);
  const auto found = rangeHolding(all.mappings, address);
  require(found != all.mappings.end());
  return found->second.memory;
}

}  // namespace cocl::runtime
