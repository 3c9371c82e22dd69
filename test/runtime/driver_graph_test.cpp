// The driver API's graphs, reading nodes back, and user objects.
#include <fstream>

#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

class DriverGraph : public Runtime {
 protected:
  void SetUp() override {
    Runtime::SetUp();
    OK(cuGraphCreate(&graph_, 0));
  }

  CUDA_KERNEL_NODE_PARAMS appending(int digit) {
    digit_ = digit;
    return {append_, 1, 1, 1, 1, 1, 1, 0, arguments_.data(), nullptr, nullptr, nullptr};
  }

  int launched() {
    EXPECT_EQ(cuGraphLaunch(executable_, stream_), CUDA_SUCCESS);
    return valueAt(number_);
  }

  [[nodiscard]] CUdeviceptr address() const { return reinterpret_cast<CUdeviceptr>(number_); }

  CUgraph graph_ = nullptr;
  CUgraphExec executable_ = nullptr;
  int digit_ = 0;
  std::array<void*, 2> arguments_{&number_, &digit_};
};

TEST_F(DriverGraph, NodesRunAndReadBackAndChange) {
  CUgraphNode fillNode = nullptr;
  CUgraphNode kernelNode = nullptr;
  CUgraphNode copyNode = nullptr;
  int result = 0;
  CUDA_MEMSET_NODE_PARAMS fill{address(), 0, 6, 4, 1, 1};
  CUDA_KERNEL_NODE_PARAMS launch = appending(1);
  CUgraphNodeParams copy{};
  copy.type = CU_GRAPH_NODE_TYPE_MEMCPY;
  CUDA_MEMCPY3D& box = copy.memcpy.copyParams;
  box.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  box.srcDevice = address();
  box.dstMemoryType = CU_MEMORYTYPE_HOST;
  box.dstHost = &result;
  box.WidthInBytes = sizeof result;
  box.Height = box.Depth = 1;
  OK(cuGraphAddMemsetNode(&fillNode, graph_, nullptr, 0, &fill, nullptr));
  OK(cuGraphAddKernelNode(&kernelNode, graph_, &fillNode, 1, &launch));
  OK(cuGraphAddNode(&copyNode, graph_, &kernelNode, 1, &copy));
  OK(cuGraphInstantiate_v2(&executable_, graph_, nullptr, nullptr, 0));
  EXPECT_EQ(launched(), 61);
  EXPECT_EQ(result, 61);

  fill = {};
  launch = {};
  box = {};
  OK(cuGraphMemsetNodeGetParams(fillNode, &fill));
  OK(cuGraphKernelNodeGetParams(kernelNode, &launch));
  OK(cuGraphMemcpyNodeGetParams(copyNode, &box));
  EXPECT_EQ(launch.func, append_);
  EXPECT_EQ(box.dstHost, &result);
  EXPECT_EQ(cuGraphMemsetNodeGetParams(kernelNode, &fill), CUDA_ERROR_INVALID_VALUE);
  fill.value++;
  launch = appending(2);
  OK(cuGraphExecMemsetNodeSetParams(executable_, fillNode, &fill, nullptr));
  OK(cuGraphExecKernelNodeSetParams(executable_, kernelNode, &launch));
  EXPECT_EQ(launched(), 72);
}

TEST_F(DriverGraph, ANodeStaysCooperativeWhenItsParametersChange) {
  CUgraphNode node = nullptr;
  CUDA_KERNEL_NODE_PARAMS launch = appending(1);
  CUkernelNodeAttrValue value{.cooperative = 1};
  OK(cuGraphAddKernelNode(&node, graph_, nullptr, 0, &launch));
  OK(cuGraphKernelNodeSetAttribute(node, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &value));
  OK(cuGraphKernelNodeSetParams(node, &launch));
  value = {};
  OK(cuGraphKernelNodeGetAttribute(node, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &value));
  EXPECT_EQ(value.cooperative, 1);

  OK(cuGraphInstantiateWithFlags(&executable_, graph_, 0));
  launch.gridDimX = 1 << 20;
  EXPECT_EQ(cuGraphKernelNodeSetParams(node, &launch), CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE);
  EXPECT_EQ(cuGraphExecKernelNodeSetParams(executable_, node, &launch), CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE);
}

TEST_F(DriverGraph, ACapturedCopyIsDescribedAsEitherApiWouldMakeIt) {
  std::array<int, 4> rows{};
  int* plane = nullptr;
  OK(cudaMalloc(&plane, 2 * sizeof(int)));
  OK(cudaMemset(plane, 1, 2 * sizeof(int)));
  OK(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
  OK(cudaMemcpy2DAsync(rows.data(), 8, plane, 4, 4, 2, cudaMemcpyDefault, stream_));
  OK(cudaStreamEndCapture(stream_, &graph_));
  CUgraphNode node = nullptr;
  size_t count = 1;
  OK(cuGraphGetNodes(graph_, &node, &count));
  cudaMemcpy3DParms runtimes{};
  CUDA_MEMCPY3D drivers{};
  OK(cudaGraphMemcpyNodeGetParams(node, &runtimes));
  OK(cuGraphMemcpyNodeGetParams(node, &drivers));
  EXPECT_EQ(runtimes.kind, cudaMemcpyDeviceToHost);
  OK(cudaMemcpy3D(&runtimes));
  EXPECT_THAT(std::exchange(rows, {}), testing::ElementsAre(0x01010101, 0, 0x01010101, 0));
  OK(cuMemcpy3D(&drivers));
  EXPECT_THAT(rows, testing::ElementsAre(0x01010101, 0, 0x01010101, 0));
}

TEST_F(DriverGraph, AChildGraphCanBeEditedAndReplaced) {
  CUgraph child = nullptr;
  CUgraph embedded = nullptr;
  CUgraphNode node = nullptr;
  CUgraphNode inner = nullptr;
  OK(cuGraphCreate(&child, 0));
  OK(cuGraphAddChildGraphNode(&node, graph_, nullptr, 0, child));
  OK(cuGraphChildGraphNodeGetGraph(node, &embedded));
  CUDA_KERNEL_NODE_PARAMS launch = appending(1);
  OK(cuGraphAddKernelNode(&inner, embedded, nullptr, 0, &launch));
  OK(cuGraphInstantiate(&executable_, graph_, 0));
  EXPECT_EQ(launched(), 1);
  launch = appending(2);
  OK(cuGraphAddKernelNode(&inner, child, nullptr, 0, &launch));
  OK(cuGraphExecChildGraphNodeSetParams(executable_, node, child));
  EXPECT_EQ(launched(), 12);

  const std::string path = testing::TempDir() + std::to_string(getpid()) + ".dot";
  OK(cuGraphDebugDotPrint(graph_, path.c_str(), 0));
  std::ifstream picture(path);
  EXPECT_THAT(std::string(std::istreambuf_iterator<char>(picture), {}), testing::ContainsRegex("subgraph.*append"));
  std::remove(path.c_str());
}

TEST_F(DriverGraph, MemoryOperationsAreANode) {
  CUstreamBatchMemOpParams write{.writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, address(), {8}, 0, 0}};
  CUDA_BATCH_MEM_OP_NODE_PARAMS batch{nullptr, 1, &write, 0};
  CUgraphNode node = nullptr;
  OK(cuGraphAddBatchMemOpNode(&node, graph_, nullptr, 0, &batch));
  write = {};
  OK(cuGraphInstantiate(&executable_, graph_, 0));
  EXPECT_EQ(launched(), 8);
  OK(cuGraphBatchMemOpNodeGetParams(node, &batch));
  EXPECT_EQ(batch.paramArray->writeValue.value, 8);
}

TEST_F(DriverGraph, AUserObjectOutlivesItsGraphsAndTheirLaunches) {
  std::atomic<bool> destroyed{false};
  CUuserObject object = nullptr;
  const auto destroy = [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; };
  OK(cuUserObjectCreate(&object, &destroyed, destroy, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC));
  OK(cuGraphRetainUserObject(graph_, object, 1, CU_GRAPH_USER_OBJECT_MOVE));
  EXPECT_EQ(cuUserObjectRelease(object, 1), CUDA_ERROR_INVALID_VALUE);
  OK(cuGraphInstantiate(&executable_, graph_, 0));
  OK(cuGraphDestroy(graph_));
  Gate gate;
  gate.close(stream_);
  OK(cuGraphLaunch(executable_, stream_));
  OK(cuGraphExecDestroy(executable_));
  // A reference can be taken only while the object lives.
  EXPECT_EQ(cuUserObjectRetain(object, 1), CUDA_SUCCESS);
  EXPECT_EQ(cuUserObjectRelease(object, 1), CUDA_SUCCESS);
  gate.open = true;
  while (!destroyed) std::this_thread::yield();
  EXPECT_EQ(cuUserObjectRetain(object, 1), CUDA_ERROR_INVALID_VALUE);
}

}  // namespace
}  // namespace cocl::test
