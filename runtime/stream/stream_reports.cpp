#include "runtime/stream/stream_reports.h"

#include <algorithm>

namespace cocl::runtime {

OpenLeases StreamReports::open() {
  if (!anyIsOpen_) return {};
  const std::lock_guard lock(mutex_);
  std::erase_if(open_, [](const auto& known) {
    const auto lease = known.lock();
    return !lease || !lease->isOpen();
  });
  anyIsOpen_ = !open_.empty();
  return open_;
}

void StreamReports::inherit(const OpenLeases& leases) {
  if (leases.empty()) return;
  const std::lock_guard lock(mutex_);
  std::erase_if(open_, [](const auto& known) { return known.expired(); });
  for (const auto& lease : leases) {
    const auto isSame = [&](const auto& known) { return !known.owner_before(lease) && !lease.owner_before(known); };
    if (std::ranges::none_of(open_, isSame)) open_.push_back(lease);
  }
  anyIsOpen_ = true;
}

ReportLease& StreamReports::acquire(Context& context) {
  if (own_) return *own_;
  own_ = std::make_shared<ReportLease>(context);
  ownSerial_ = own_->serial;
  holdsBuffers_ = true;
  inherit({own_});
  return *own_;
}

std::vector<std::shared_ptr<ReportLease>> StreamReports::takeInherited() {
  std::vector<std::shared_ptr<ReportLease>> inherited;
  if (!anyIsOpen_) return inherited;
  const std::lock_guard lock(mutex_);
  std::erase_if(open_, [&](const auto& known) {
    const auto lease = known.lock();
    if (lease && lease != own_ && lease->isOpen()) inherited.push_back(lease);
    return !lease || lease != own_;
  });
  return inherited;
}

void StreamReports::hold(std::shared_ptr<ReportLease> lease, uint64_t submissions) {
  const auto held = std::ranges::find(holds_, lease, &Hold::lease);
  (held != holds_.end() ? *held : holds_.emplace_back(std::move(lease), 0)).submissions = submissions;
  holdsBuffers_ = true;
}

void StreamReports::closeOwn(uint64_t submissions) {
  own_->close();
  hold(std::exchange(own_, nullptr), submissions);
}

void StreamReports::release(uint64_t finishedSubmissions) {
  std::erase_if(holds_, [&](const Hold& held) { return held.submissions <= finishedSubmissions; });
  holdsBuffers_ = own_ || !holds_.empty();
}

void StreamReports::clear() {
  own_ = nullptr;
  release(UINT64_MAX);
}

}  // namespace cocl::runtime
