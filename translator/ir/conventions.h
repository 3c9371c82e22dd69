// The names and numbers by which passes, the device library and the printer understand each other.
#pragma once

#include "image/image.h"
#include "translator/ir/builtins.h"
#include "translator/ir/llvm.h"

namespace cocl {

// Clang's numbering. Once spaces are resolved, 0 means private memory, and no pointer is generic. Nor is any constant,
// until use-constant-cache.
inline constexpr unsigned kGenericSpace = 0;
inline constexpr unsigned kPrivateSpace = 0;
inline constexpr unsigned kGlobalSpace = 1;
inline constexpr unsigned kSharedSpace = 3;
inline constexpr unsigned kConstantSpace = 4;
inline constexpr unsigned kThreadLocalSpace = 5;
inline constexpr unsigned kTaggedSpace = 9;  // a 64-bit value whose top two bits say which memory it points to
inline constexpr unsigned kTagShift = 62;
inline constexpr uint64_t kAddressMask = (uint64_t{1} << kTagShift) - 1;

// The widest access, and so the alignment of every shared and private array.
inline constexpr uint64_t kWidestAccess = 16;
// The most that a driver aligns local memory to, which is the size of OpenCL C's widest type.
inline constexpr uint64_t kWidestType = 128;

// The functions through which the device library asks something of the translator; see library/primitives.h.
inline constexpr StringLiteral kTargetQueryPrefix = "target.";
inline constexpr StringLiteral kSyncPrimitive = "__cocl_sync";
inline constexpr StringLiteral kExitPrimitive = "__cocl_exit";
inline constexpr StringLiteral kThreadWordPrimitive = "__cocl_thread_word";
inline constexpr StringLiteral kWarpSlotPrimitive = "__cocl_first_warp_slot";
inline constexpr StringLiteral kFaultFunction = "__cocl_fault";

// Stored bitcode has these names, so they are part of the image format.
inline constexpr StringLiteral kPtxQuery = "__cocl_has_ptx";         // Target::ptx
inline constexpr StringLiteral kSpillQuery = "__cocl_spills";        // LaunchFacts::spills
inline constexpr StringLiteral kTransferKernel = "__cocl_transfer";  // the library's; see kernel_abi::kTransferKernel
// Attributes of a variable, with its offset in a segment, and of a kernel.
inline constexpr StringLiteral kWritableOffset = "cocl.writable-offset";
inline constexpr StringLiteral kConstantOffset = "cocl.constant-offset";
inline constexpr StringLiteral kFlushesToZero = "cocl.flushes-to-zero";
// On a kernel, from an annotation with this text: its lanes exchange values only across barriers and warp operations.
inline constexpr StringLiteral kNeedsNoLockstep = "cocl.needs-no-lockstep";
// On a function that was PTX, so that its addresses are integers.
inline constexpr StringLiteral kFromPtx = "cocl.from-ptx";
// On a kernel that takes as pointers some parameters which only look like them; see image::kGuessesPointers.
inline constexpr StringLiteral kGuessesPointers = "cocl.guesses-pointers";
// Marks a load of memory that nothing writes while the kernel runs.
inline constexpr StringLiteral kReadOnlyMetadata = "cocl.read-only";

// A call to a function with this prefix stands for a construct that could not be lowered. The rest is the message.
inline constexpr StringLiteral kUnsupportedPrefix = "cocl.unsupported:";

// Marks a load that is volatile for a driver that would otherwise move it past a store.
inline constexpr StringLiteral kPinnedMetadata = "cocl.pinned";
// Marks a loop over threads that the driver should vectorise.
inline constexpr StringLiteral kIndependentIterations = "cocl.independent-iterations";
// Marks one whose iterations are as independent, but that is too long for the driver, or has calls.
inline constexpr StringLiteral kOverThreads = "cocl.over-threads";
// Marks a loop that the driver should neither vectorise nor unroll.
inline constexpr StringLiteral kPlainLoop = "cocl.plain-loop";
// LLVM's mark for a loop with `#pragma unroll` and a constant count.
inline constexpr StringLiteral kUnrollFully = "llvm.loop.unroll.full";

// The scope of an atomic that must be atomic towards the host too, such as atomicAdd_system. LLVM's system scope cannot
// say that, since clang gives it to every atomic.
inline constexpr StringLiteral kHostScope = "host";

// Attributes of a kernel, a function and a variable.
inline constexpr StringLiteral kFollowsStoredPointers = "cocl.follows-stored-pointers";
inline constexpr StringLiteral kRequestsSubGroups = "cocl.requests-sub-groups";  // has their width
// Intel's compiler may then halve the threads of a vector engine, to give each twice the registers.
inline constexpr StringLiteral kMayTakeMoreRegisters = "cocl.may-take-more-registers";
inline constexpr StringLiteral kIsPart = "cocl.is-part";  // its value is LaunchFacts::part
inline constexpr StringLiteral kHasScheduler = "cocl.has-scheduler";
inline constexpr StringLiteral kNotToVectorize = "cocl.not-to-vectorize";
inline constexpr StringLiteral kThreadBytes = "cocl.thread-bytes";  // only in the looped form
inline constexpr StringLiteral kDynamicSharedAlignment = "cocl.dynamic-shared-alignment";
inline constexpr StringLiteral kKernelAddress = "cocl.address";
inline constexpr StringLiteral kFunctionIdentity = "cocl.identity";
inline constexpr StringLiteral kFromLibrary = "cocl.library";
inline constexpr StringLiteral kMustInline = "cocl.must-inline";
inline constexpr StringLiteral kHostFunction = "cocl.host-function";  // only on a declaration
inline constexpr StringLiteral kManaged = "cocl.managed";

// Memory that the runtime provides. It is an external variable in the IR until it becomes a kernel argument.
struct ContextVariable {
  StringLiteral name;
  image::ArgumentKind kind;
  unsigned space;
};

inline constexpr ContextVariable kWritableData{"__cocl_writable_data", image::ArgumentKind::WritableData, kGlobalSpace};
inline constexpr ContextVariable kConstantData{"__cocl_constant_data", image::ArgumentKind::ConstantData, kGlobalSpace};
inline constexpr ContextVariable kDeclaredConstants{"__cocl_declared_constants", image::ArgumentKind::DeclaredConstants,
                                                    kGlobalSpace};
inline constexpr ContextVariable kReports{"__cocl_reports", image::ArgumentKind::Reports, kGlobalSpace};
inline constexpr ContextVariable kHeap{"__cocl_heap", image::ArgumentKind::Heap, kGlobalSpace};
inline constexpr ContextVariable kDynamicShared{"__cocl_dynamic_shared", image::ArgumentKind::DynamicShared,
                                                kSharedSpace};
inline constexpr ContextVariable kScratch{"__cocl_scratch", image::ArgumentKind::Scratch, kSharedSpace};
inline constexpr ContextVariable kGridState{"__cocl_grid_state", image::ArgumentKind::GridState, kGlobalSpace};
inline constexpr ContextVariable kLaunchQueue{"__cocl_launch_queue", image::ArgumentKind::LaunchQueue, kGlobalSpace};
inline constexpr ContextVariable kDeviceTable{"__cocl_device_table", image::ArgumentKind::DeviceTable, kGlobalSpace};
inline constexpr ContextVariable kKernelData{"__cocl_kernel_data", image::ArgumentKind::KernelData, kGlobalSpace};
inline constexpr ContextVariable kAddressMap{"__cocl_address_map", image::ArgumentKind::AddressMap, kGlobalSpace};
inline constexpr ContextVariable kLaunchShape{"__cocl_launch_shape", image::ArgumentKind::LaunchShape, kPrivateSpace};
inline constexpr ContextVariable kPlace{"__cocl_place", image::ArgumentKind::Place, kPrivateSpace};

const ContextVariable* findContextVariable(StringRef name);

inline GlobalVariable* declareContextVariable(Module& module, const ContextVariable& variable) {
  if (GlobalVariable* known = module.getNamedGlobal(variable.name)) return known;
  auto* global = new GlobalVariable(module, ArrayType::get(Type::getInt8Ty(module.getContext()), 0), false,
                                    GlobalValue::ExternalLinkage, nullptr, variable.name, nullptr,
                                    GlobalValue::NotThreadLocal, variable.space);
  global->setAlignment(Align(kWidestAccess));
  return global;
}

// Declares kDynamicShared, with at least that alignment.
GlobalVariable& alignDynamicShared(Module& module, Align alignment);

// The 64 bits at that offset of the launch's kernel_abi::LaunchShape.
Value* readLaunchShape(IRBuilderBase& builder, uint64_t offset);

// Tells the runtime how much of a context variable's memory the kernel needs. image::ArgumentKind says what `offset`
// and `size` mean for each kind.
void requestSize(Function& kernel, const ContextVariable& variable, uint32_t offset, uint32_t size);
image::Argument describeContextVariable(const Function& kernel, const ContextVariable& variable);

// threadIdx, blockIdx, blockDim and gridDim: the special register that holds each field, or nothing for another name.
std::optional<std::array<Intrinsic::ID, 3>> registersOfBuiltinVariable(StringRef name);

bool isKernel(const Function& function);

// The kernel of a module that holds only one, as it does at launch time.
Function& kernelOf(Module& module);

// What the runtime passes for an argument of the finished kernel. The offset half of an address has no description.
void describeArgument(Argument& argument, const image::Argument& description);
std::optional<image::Argument> descriptionOf(const Argument& argument);

// A global address is passed to a kernel as two arguments: `buffer`, and an offset right after it.
std::array<Type*, 2> addressArgumentTypes(LLVMContext& context);
Value* receiveAddress(IRBuilderBase& builder, Argument& buffer, const image::Argument& description);

// The types that OpenCL C has: bool, integers of 8 to 64 bits, float, double and pointers.
bool isScalarType(const Type* type);

// The vectors that are loaded and stored whole.
bool isAccessVectorType(const Type* type);

// With AVX2, 16 lanes are no faster, and take longer to build.
inline constexpr unsigned kThreadsInVector = 8;
// The vectors that have a lane for each of those threads. They are computed with, and need no alignment.
bool isThreadVectorType(const Type* type);

}  // namespace cocl
