// Managed memory that moves to a device with memory of its own, and stays there until the host touches it.
//
// A paged slab is a mirror whose host pages are unmapped while the host is not using them. Touching a page faults, and
// the pager maps the chunk around it, after fetching it if the device may have changed it. Only chunks that were mapped
// can hold changes of the host, so a launch and a synchronisation move nothing that the host has left alone. Unmapping
// loses no write, since the pages belong to a file in memory.
#pragma once

#include "runtime/memory/mirror.h"

namespace cocl::runtime::pager {

// The slab has the same address on the host and the device, if that address is free on the host.
std::shared_ptr<Slab> createSlab(Device& device, size_t bytes);

// The mirrors of all the device's paged slabs.
std::vector<std::shared_ptr<Mirror>> mirrorsOn(const Device& device);
bool inUse();

}  // namespace cocl::runtime::pager
