#include "runtime/memory/pager.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "runtime/support/files.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"
#include "runtime/support/page_faults.h"

namespace cocl::runtime::pager {
namespace {

constexpr size_t kSmallestChunk = 64 * kKiB;
constexpr size_t kLargestChunk = 2 * kMiB;
constexpr size_t kWantedChunks = 256;
// A larger slab frees a chunk's baseline once the chunk is sent. That slows the next fault, so smaller slabs keep it.
constexpr size_t kLargestSlabThatKeepsBaselines = 64 * kMiB;

// Whether the range is reserved address space with nothing in it, which in practice the driver has reserved.
bool isPlaceholder(Address begin, size_t bytes) {
  const std::string maps = readFile("/proc/self/maps").value_or("");
  Address covered = begin;
  for (size_t start = 0, end = 0; (end = maps.find('\n', start)) != std::string::npos; start = end + 1) {
    char* rest = nullptr;
    const Address low = std::strtoull(&maps[start], &rest, 16);
    const Address high = std::strtoull(rest + 1, &rest, 16);
    if (high <= covered) continue;
    if (low > covered || !std::string_view(rest, &maps[end]).starts_with(" ---p 00000000 00:00 0")) return false;
    covered = high;
    if (covered >= begin + bytes) return true;
  }
  return false;
}

class PagedMirror;

struct PagedMirrors {
  std::mutex mutex;
  std::map<Address, std::weak_ptr<PagedMirror>> byAddress;
};
constinit std::atomic<int> mirrorCount{0};

class PagedMirror : public Mirror {
 public:
  PagedMirror(Device& device, size_t size)
      : Mirror(device, 0, size),
        chunkBytes_(std::clamp(std::bit_ceil(size / kWantedChunks), kSmallestChunk, kLargestChunk)),
        chunks_(divideUp(size, chunkBytes_)) {
    struct File {
      int descriptor = memfd_create("cocl managed memory", MFD_CLOEXEC);
      ~File() { close(descriptor); }
    } const file;
    require(ftruncate(file.descriptor, static_cast<off_t>(size)) == 0, cudaErrorMemoryAllocation);
    alias_ = Mapping(size, PROT_READ | PROT_WRITE, MAP_SHARED, file.descriptor);
    const Address wanted = copy().begin % page_faults::pageBytes() == 0 ? copy().begin : 0;
    coversPlaceholder_ = wanted != 0 && isPlaceholder(wanted, size);
    // Without MAP_FIXED the address is only a hint, which Linux follows if nothing is mapped there.
    view_ = Mapping(size, PROT_READ | PROT_WRITE, MAP_SHARED | (coversPlaceholder_ ? MAP_FIXED : 0), file.descriptor,
                    wanted);
    begin_ = view_.address();
    access_ = alias_.address();
    // Under mlockall the pages are mapped from the start.
    page_faults::unmap(begin_, size);
    ++mirrorCount;
  }

  ~PagedMirror() override {
    PagedMirrors& all = immortal<PagedMirrors>();
    const std::lock_guard lock(all.mutex);
    all.byAddress.erase(begin_);
    --mirrorCount;
    if (coversPlaceholder_ && mmap(pointerTo(begin_), bytes(), PROT_NONE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0) != MAP_FAILED) {
      view_.disown();
    }
  }

  void excludeHost() override {
    const std::lock_guard lock(mutex_);
    ++exclusions_;
  }

  void admitHost() override {
    const std::lock_guard lock(mutex_);
    if (--exclusions_ == 0) page_faults::resume(begin_, bytes());
  }

  void serve(Address page) {
    const std::lock_guard lock(mutex_);
    if (exclusions_ > 0) return;  // the thread sleeps until admitHost, and then faults again
    const size_t index = (page - begin_) / chunkBytes_;
    const auto [offset, count] = rangeOf(index);
    Chunk& chunk = chunks_[index];
    if (chunk.mapped) {
      // Another thread faulted first, or the system has swapped the page out.
      page_faults::map(page, page_faults::pageBytes());
      page_faults::resume(page, page_faults::pageBytes());
      return;
    }
    const bool stale = chunk.stale || hasWriter();
    if (stale && chunk.touched) {
      fetch(offset, count);
    } else if (stale) {
      read(offset, count, baseline(offset));
      std::memcpy(host(offset), baseline(offset), count);
    } else if (!chunk.touched) {
      std::memcpy(baseline(offset), host(offset), count);  // this also makes the file hold the pages
    }
    chunk = {.mapped = true, .touched = true, .stale = false};
    page_faults::map(begin_ + offset, count);
    page_faults::resume(begin_ + offset, count);
    if (hasWriter()) deliverInBackground();
  }

 private:
  struct Chunk {
    bool mapped = false;
    bool touched = false;  // the host may have changes that were not sent; only then is the baseline valid
    bool stale = false;    // work that has ended may have changed it on the device
  };

  [[nodiscard]] std::pair<size_t, size_t> rangeOf(size_t index) const {
    return {index * chunkBytes_, std::min(chunkBytes_, bytes() - index * chunkBytes_)};
  }

  void unmap(size_t index) {
    const auto [offset, count] = rangeOf(index);
    if (chunks_[index].mapped) page_faults::unmap(begin_ + offset, count);
    chunks_[index].mapped = false;
  }

  void sendChanges() override {
    if (std::ranges::none_of(chunks_, &Chunk::touched)) return;
    const bool seesAllWrites = !page_faults::mayMissWrites();
    for (size_t index = 0; index < chunks_.size(); ++index) {
      Chunk& chunk = chunks_[index];
      if (!chunk.touched) continue;
      const auto [offset, count] = rangeOf(index);
      unmap(index);  // first, so that a later write by another thread is noticed
      send(offset, count, chunk.stale || hasWriter());
      if (!seesAllWrites) continue;
      chunk.touched = false;
      if (bytes() > kLargestSlabThatKeepsBaselines) madvise(baseline(offset), count, MADV_DONTNEED);
    }
  }

  void fetchChanges() override {
    for (size_t index = 0; index < chunks_.size(); ++index) {
      chunks_[index].stale = true;
      unmap(index);
    }
  }

  [[nodiscard]] bool hostMayPoll() const override { return std::ranges::any_of(chunks_, &Chunk::mapped); }

  const size_t chunkBytes_;
  std::vector<Chunk> chunks_;
  Mapping view_;   // the mapping that the program uses
  Mapping alias_;  // the runtime's mapping of the same pages, which is not watched for faults
  bool coversPlaceholder_ = false;
  int exclusions_ = 0;
};

std::shared_ptr<PagedMirror> mirrorAt(Address address) {
  PagedMirrors& all = immortal<PagedMirrors>();
  const std::lock_guard lock(all.mutex);
  const auto next = all.byAddress.upper_bound(address);
  return next == all.byAddress.begin() ? nullptr : std::prev(next)->second.lock();
}

void serveFault(Address page) {
  try {
    const auto mirror = mirrorAt(page);
    if (mirror && page - mirror->begin() < mirror->bytes()) return mirror->serve(page);
  } catch (const std::exception& error) {
    // A memory access cannot return an error, and going on with stale data would give wrong results.
    say(text("managed memory could not be fetched from the device: ", error.what()));
    std::abort();
  }
  page_faults::resume(page, page_faults::pageBytes());
}

}  // namespace

std::shared_ptr<Slab> createSlab(Device& device, size_t bytes) {
  const auto mirror = std::make_shared<PagedMirror>(device, roundUp(bytes, kSmallestChunk));
  page_faults::watch(mirror->begin(), mirror->bytes(), serveFault);
  auto slab = std::make_shared<Slab>(device);
  slab->begin = mirror->begin();
  slab->bytes = mirror->bytes();
  slab->buffer = mirror->copy().buffer;
  slab->bufferAddress = mirror->bufferAddress();
  slab->hostCanAccess = true;
  slab->mirror = mirror;
  PagedMirrors& all = immortal<PagedMirrors>();
  const std::lock_guard lock(all.mutex);
  all.byAddress[mirror->begin()] = mirror;
  return slab;
}

std::vector<std::shared_ptr<Mirror>> mirrorsOn(const Device& device) {
  std::vector<std::shared_ptr<Mirror>> mirrors;
  {
    PagedMirrors& all = immortal<PagedMirrors>();
    const std::lock_guard lock(all.mutex);
    for (const auto& [begin, mirror] : all.byAddress) mirrors.push_back(mirror.lock());
  }
  std::erase_if(mirrors, [&](const auto& mirror) { return !mirror || &mirror->copy().device != &device; });
  return mirrors;
}

bool inUse() { return mirrorCount > 0; }

}  // namespace cocl::runtime::pager
