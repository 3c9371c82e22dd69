// Tells the libraries whether kernels may have been compiled with NVIDIA's headers. Like interop.h, it is no public
// interface.
#pragma once

// True once the program has registered one of NVIDIA's fatbins, or has loaded PTX.
extern "C" [[gnu::visibility("default")]] bool __coclHasForeignCode();
