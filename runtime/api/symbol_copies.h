// Copies to and from the variables of device code.
#pragma once

#include "runtime/api/registry.h"
#include "runtime/api/thread_state.h"
#include "runtime/stream/transfer.h"

namespace cocl::runtime {

inline Copy toSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  require(kind == cudaMemcpyDefault || Direction(kind).toDevice, cudaErrorInvalidMemcpyDirection);
  return makeCopy(registeredSymbol(currentContext(), symbol).part(offset, bytes), addressOf(from), bytes, kind);
}

inline Copy fromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  require(kind == cudaMemcpyDefault || Direction(kind).fromDevice, cudaErrorInvalidMemcpyDirection);
  return makeCopy(addressOf(to), registeredSymbol(currentContext(), symbol).part(offset, bytes), bytes, kind);
}

}  // namespace cocl::runtime
