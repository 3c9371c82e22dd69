// Serving accesses to unmapped pages through Linux's userfaultfd. The thread that touches such a page sleeps in the
// kernel, also inside a system call, so no signal is involved.
#pragma once

#include "runtime/support/bytes.h"

namespace cocl::runtime::page_faults {

// False unless the system lets this process serve the faults of its system calls too.
bool available();

// Reports each access to an unmapped page of this shared mapping, on a thread of its own, until the mapping is gone.
// All mappings have the same `serve`, which must call `resume`.
void watch(Address begin, size_t bytes, void (*serve)(Address page));

// Maps pages that their file already holds, up to the first that is mapped.
void map(Address begin, size_t bytes);
// Their file keeps the data.
void unmap(Address begin, size_t bytes);
// Lets the threads that wait for these pages try again.
void resume(Address begin, size_t bytes);

// Whether hardware may be writing to the process's pages past its page tables, as for direct or registered I/O.
bool mayMissWrites();

size_t pageBytes();

}  // namespace cocl::runtime::page_faults
