// The translator runs in a process of its own, so that its LLVM never meets a driver's. It is started at the first
// request, and again after it has gone.
#pragma once

#include "image/protocol.h"

namespace cocl::runtime {

// Any number of threads may ask at once. Every failure is a reply that names its cause.
image::Reply askTranslator(const image::Request& request);

// Whether the calling thread has been given any code by it, and so has missed the cache.
bool thisThreadHasTranslated();

}  // namespace cocl::runtime
