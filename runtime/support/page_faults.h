// Serving accesses to unmapped pages through Linux's userfaultfd. The thread that touches such a page sleeps in the
// kernel, also inside a system call, so no signal is involved.
#pragma once

#include "runtime/support/bytes.h"

namespace cocl::runtime::page_faults {

// Whether this process may use userfaultfd, including for faults that happen inside its system calls.
bool available();

// Calls `serve`, on a thread of its own, for each access to an unmapped page of this shared mapping, until the mapping
// is gone. Every call must pass the same `serve`, and that must call `resume`.
void watch(Address begin, size_t bytes, void (*serve)(Address page));

// Maps pages whose data is already in the mapping's file. It stops at the first page that is mapped already.
void map(Address begin, size_t bytes);
// Makes the next access fault. No data is lost, since it stays in the mapping's file.
void unmap(Address begin, size_t bytes);
// Lets the threads that wait for these pages try again.
void resume(Address begin, size_t bytes);

// Whether hardware may be writing to the process's pages without causing faults, as direct or registered I/O does.
bool mayMissWrites();

size_t pageBytes();

}  // namespace cocl::runtime::page_faults
