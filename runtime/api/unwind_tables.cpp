// Lets exceptions be caught in a library that was loaded through one of the toolkit's ELF filters, such as
// libcuda.so.1. libcocl and each of the libraries compile this file.
//
// When a program opens a filter with dlopen, glibc leaves the real library out of the table in which the unwinder looks
// for it. Every error would then end the program, so the library gives the unwinder its tables itself.
#include <dlfcn.h>
#include <link.h>

#include <cstdint>
#include <cstring>
#include <span>

extern "C" void __register_frame(const void* frames);

namespace {

#ifdef DLFO_STRUCT_HAS_EH_DBASE  // since glibc 2.35, which brought that table

// The header that PT_GNU_EH_FRAME marks has four bytes of encodings, and then the distance from there to the tables.
const char* tablesAfter(const char* header) {
  int32_t distance = 0;
  std::memcpy(&distance, header + 4, sizeof distance);
  return header + 4 + distance;
}

// Before the library's other constructors, which may catch exceptions.
[[gnu::constructor(101)]] void registerUnwindTables() {
  void* const here = reinterpret_cast<void*>(registerUnwindTables);
  dl_find_object known{};
  Dl_info library{};
  if (_dl_find_object(here, &known) == 0 || dladdr(here, &library) == 0) return;
  const char* const base = static_cast<const char*>(library.dli_fbase);
  const auto& file = *reinterpret_cast<const ElfW(Ehdr)*>(base);
  for (const auto& segment : std::span(reinterpret_cast<const ElfW(Phdr)*>(base + file.e_phoff), file.e_phnum)) {
    if (segment.p_type == PT_GNU_EH_FRAME) __register_frame(tablesAfter(base + segment.p_vaddr));
  }
}

#endif

}  // namespace
