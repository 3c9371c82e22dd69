// The modules, libraries, functions and kernels behind the program's handles. A module or a function belongs to one
// context, and a library or a kernel is the same thing in all of them.
#pragma once

#include <cuda.h>

#include <functional>
#include <map>

#include "runtime/program/module.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {

struct LoadedModule {
  Context& context;
  std::shared_ptr<Module> module;
};

struct LoadedFunction {
  Context& context;
  std::shared_ptr<Function> function;
  // What the old launch calls have set.
  dim3 block = 0;
  size_t sharedBytes = 0;
  std::vector<char> parameters = {};
};

inline HandleTable<LoadedModule>& moduleHandles() { return immortal<HandleTable<LoadedModule>>(); }
inline HandleTable<LoadedFunction>& functionHandles() { return immortal<HandleTable<LoadedFunction>>(); }
inline HandleTable<Module>& libraryHandles() { return immortal<HandleTable<Module>>(); }
inline HandleTable<Function>& kernelHandles() { return immortal<HandleTable<Function>>(); }

// Each gives the same handle when it is asked again.
CUmodule moduleHandleOf(Context& context, Module& module);
CUfunction functionHandleOf(Context& context, const std::shared_ptr<Function>& function);
CUlibrary libraryHandleOf(Module& module);
CUkernel kernelHandleOf(const std::shared_ptr<Function>& function);

// These take the handle of a function or of a kernel. For any other, the first gives null and the second throws.
std::shared_ptr<Function> findFunction(const void* handle);
std::shared_ptr<Function> functionOf(CUfunction handle);

// Each throws cudaErrorSymbolNotFound unless the module has one of that name.
std::shared_ptr<Function> functionNamed(Module& module, const char* name);
const image::Variable& variableNamed(const Module& module, const char* name);

// Waits for the work that may use the module, and invalidates the handles of all that is in it.
void unload(const Module& module);

// Fills in the logs and the wall time that the options of a load or link ask for. The other options tune NVIDIA's PTX
// compiler, and are ignored.
class JitReport {
 public:
  JitReport(unsigned count, const CUjit_option* options, void** values);
  void about(const std::function<void()>& work);

 private:
  int sizeIn(CUjit_option option);
  void write(CUjit_option buffer, CUjit_option size, int capacity, const std::string& words);

  std::map<CUjit_option, void**> slots_;
  int capacity_ = 0;
  float milliseconds_ = 0;
};

}  // namespace cocl::runtime
