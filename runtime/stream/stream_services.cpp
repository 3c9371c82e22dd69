#include "runtime/stream/stream_services.h"

#include <algorithm>

namespace cocl::runtime {

OpenLoans StreamServices::open() {
  if (!anyIsOpen_) return {};
  const std::lock_guard lock(mutex_);
  std::erase_if(open_, [](const auto& known) {
    const auto loan = known.lock();
    return !loan || !loan->isOpen();
  });
  anyIsOpen_ = !open_.empty();
  return open_;
}

void StreamServices::inherit(const OpenLoans& loans) {
  if (loans.empty()) return;
  const std::lock_guard lock(mutex_);
  std::erase_if(open_, [](const auto& known) { return known.expired(); });
  for (const auto& loan : loans) {
    const auto isSame = [&](const auto& known) { return !known.owner_before(loan) && !loan.owner_before(known); };
    if (std::ranges::none_of(open_, isSame)) open_.push_back(loan);
  }
  anyIsOpen_ = true;
}

ServicesLoan& StreamServices::borrow(Context& context) {
  if (own_) return *own_;
  own_ = std::make_shared<ServicesLoan>(context);
  ownSerial_ = own_->serial;
  holdsBuffers_ = true;
  inherit({own_});
  return *own_;
}

std::vector<std::shared_ptr<ServicesLoan>> StreamServices::takeInherited() {
  std::vector<std::shared_ptr<ServicesLoan>> inherited;
  if (!anyIsOpen_) return inherited;
  const std::lock_guard lock(mutex_);
  std::erase_if(open_, [&](const auto& known) {
    const auto loan = known.lock();
    if (loan && loan != own_ && loan->isOpen()) inherited.push_back(loan);
    return !loan || loan != own_;
  });
  return inherited;
}

void StreamServices::hold(std::shared_ptr<ServicesLoan> loan, uint64_t submissions) {
  const auto held = std::ranges::find(holds_, loan, &Hold::loan);
  (held != holds_.end() ? *held : holds_.emplace_back(std::move(loan), 0)).submissions = submissions;
  holdsBuffers_ = true;
}

void StreamServices::closeOwn(uint64_t submissions) {
  own_->close();
  hold(std::exchange(own_, nullptr), submissions);
}

void StreamServices::release(uint64_t finishedSubmissions) {
  std::erase_if(holds_, [&](const Hold& held) { return held.submissions <= finishedSubmissions; });
  holdsBuffers_ = own_ || !holds_.empty();
}

void StreamServices::clear() {
  own_ = nullptr;
  release(UINT64_MAX);
}

}  // namespace cocl::runtime
