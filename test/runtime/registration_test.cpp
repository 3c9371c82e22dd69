// Calls the runtime as the host code of nvcc's objects does.
#include "test/runtime/fixture.h"
#include "test/translator/make_fatbin.h"

extern "C" {
void** __cudaRegisterFatBinary(const void* wrapper);
void __cudaUnregisterFatBinary(void** handle);
int __cudaRegisterFunction(void** handle, const void* stub, const char* hostName, const char* name, int, void*, void*,
                           void*, void*, int*);
void __cudaRegisterManagedVar(void** handle, int** pointer, const char* hostName, const char* name, int, size_t, int,
                              int);
char __cudaInitModule(void** handle);
cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* stub);
cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                               cudaStream_t stream);
}

namespace cocl::test {
namespace {

struct Wrapper {
  int magic = 0x466243B1;
  int version = 1;
  const char* image = nullptr;
  const char* const* linkInputs = nullptr;
};

// Registers the kernel `append` and the managed variable `count`.
class NvccObject {
 public:
  explicit NvccObject(const Wrapper& wrapper) : handle_(__cudaRegisterFatBinary(&wrapper)) {
    __cudaRegisterFunction(handle_, this, "append", "append", -1, nullptr, nullptr, nullptr, nullptr, nullptr);
    __cudaRegisterManagedVar(handle_, &count_, "count", "count", 0, sizeof(int), 0, 0);
  }
  NvccObject(const NvccObject&) = delete;
  NvccObject& operator=(const NvccObject&) = delete;
  ~NvccObject() { __cudaUnregisterFatBinary(handle_); }

  int* count() {
    if (!isInitialized_) isInitialized_ = __cudaInitModule(handle_) != 0;
    return count_;
  }

  void append(int* number, int digit) const {
    cudaKernel_t kernel = nullptr;
    OK(__cudaGetKernel(&kernel, this));
    std::array<void*, 2> arguments{static_cast<void*>(&number), &digit};
    OK(__cudaLaunchKernel(kernel, 1, 1, arguments.data(), 0, nullptr));
    OK(cudaDeviceSynchronize());
  }

 private:
  void** handle_;
  int* count_ = nullptr;
  bool isInitialized_ = false;
};

TEST_F(Runtime, KeepsNvccsPointerToAManagedVariableRight) {
  image::Image image = imageWith(kAppend);
  image.writableBytes = 8;
  image.variables.push_back(
      {.name = "count", .offset = 4, .size = 4, .managed = true, .initializer = {7}, .relocations = {}});
  const std::string bytes = image::write(image);
  NvccObject object({.image = bytes.c_str()});
  ASSERT_NE(object.count(), nullptr);
  object.append(object.count(), 1);
  EXPECT_EQ(*object.count(), 71);
  int copied = 0;
  OK(cudaMemcpyFromSymbol(&copied, *object.count(), sizeof copied));
  EXPECT_EQ(copied, 71);

  OK(cudaDeviceReset());
  void* inItsPlace = nullptr;
  OK(cudaMallocManaged(&inItsPlace, image.writableBytes));
  OK(cudaMemset(inItsPlace, 0, image.writableBytes));
  OK(cudaDeviceSynchronize());
  EXPECT_EQ(*object.count(), 7);
}

constexpr std::string_view kPtxHeader = ".version 8.0\n.target sm_80\n.address_size 64\n";

TEST_F(Runtime, LinksThePtxThatWentIntoNvccsDeviceLink) {
  const std::string kernel = makeFatbin({{.content = std::string(kPtxHeader) + R"(
    .extern .global .u32 count;
    .visible .entry append(.param .u64 number, .param .u32 digit) {
      .reg .u32 %r;
      ld.param.u32 %r, [digit];
      red.global.add.u32 [count], %r;
    })",
                                          .flags = FatbinEntry::Zstandard}});
  const std::string variable =
      makeFatbin({{std::string(kPtxHeader) + ".visible .global .attribute(.managed) .u32 count = 40;"}});
  const std::string linked = makeFatbin({{.content = "\177ELF", .kind = FatbinEntry::MachineCode}});
  const std::array<const char*, 3> inputs{kernel.data(), variable.data(), nullptr};
  NvccObject object({.version = 2, .image = linked.data(), .linkInputs = inputs.data()});
  object.append(nullptr, 2);
  ASSERT_NE(object.count(), nullptr);
  EXPECT_EQ(*object.count(), 42);
}

}  // namespace
}  // namespace cocl::test
