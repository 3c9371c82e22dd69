// Evaluates the integers that depend on nothing but the thread's index, for every thread of a block.
#pragma once

#include <map>

#include "image/launch_facts.h"
#include "translator/ir/llvm.h"

namespace cocl {

class ThreadValues {
 public:
  // Unless the kernel assumes a block, that is taken to be the longest row.
  explicit ThreadValues(const Function& kernel);

  [[nodiscard]] bool knowsBlock() const { return knowsBlock_; }
  [[nodiscard]] uint32_t threads() const;

  // The value in each thread, by rank. Empty if it depends on anything else.
  ArrayRef<uint64_t> of(const Value& value, unsigned depth = 0);

 private:
  std::vector<uint64_t> evaluate(const Value& value, unsigned depth);

  bool knowsBlock_;
  image::Size block_;
  std::map<const Value*, std::vector<uint64_t>> known_;
};

}  // namespace cocl
