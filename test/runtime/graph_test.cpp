#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

class Graphs : public Runtime {
 protected:
  cudaGraph_t captured(std::initializer_list<int> digits) {
    cudaGraph_t graph = nullptr;
    EXPECT_EQ(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal), cudaSuccess);
    for (const int digit : digits) append(number_, digit, stream_);
    EXPECT_EQ(cudaStreamEndCapture(stream_, &graph), cudaSuccess);
    return graph;
  }

  void run(cudaGraph_t graph) {
    OK(cudaGraphInstantiate(&executable_, graph));
    OK(cudaGraphLaunch(executable_, stream_));
  }

  cudaGraphExec_t executable_ = nullptr;
};

TEST_F(Graphs, FollowEdgesRatherThanCreationAndRefuseCycles) {
  cudaGraph_t graph = captured({});
  std::array<cudaGraphNode_t, 2> nodes{};
  OK(cudaGraphAddChildGraphNode(&nodes[0], graph, nullptr, 0, captured({3})));
  OK(cudaGraphAddChildGraphNode(&nodes[1], graph, nullptr, 0, captured({1, 2})));
  OK(cudaGraphAddDependencies(graph, &nodes[1], &nodes[0], 1));
  run(graph);
  EXPECT_EQ(valueAt(number_), 123);
  OK(cudaGraphAddDependencies(graph, &nodes[0], &nodes[1], 1));
  EXPECT_EQ(cudaGraphInstantiate(&executable_, graph), cudaErrorInvalidValue);
}

TEST_F(Graphs, UpdateOnlyFromTheSameShape) {
  cudaGraphExecUpdateResultInfo info{};
  run(captured({1, 2}));
  OK(cudaGraphExecUpdate(executable_, captured({3, 4}), &info));
  EXPECT_EQ(cudaGraphExecUpdate(executable_, captured({5}), &info), cudaErrorGraphExecUpdateFailure);
  EXPECT_EQ(info.result, cudaGraphExecUpdateErrorTopologyChanged);
  OK(cudaGraphLaunch(executable_, stream_));
  EXPECT_EQ(valueAt(number_), 1234);
}

TEST_F(Graphs, AreSpoiltByAWaitOrALooseBranch) {
  cudaGraph_t graph = nullptr;
  OK(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
  EXPECT_EQ(cudaStreamSynchronize(stream_), cudaErrorStreamCaptureUnsupported);
  EXPECT_EQ(cudaStreamEndCapture(stream_, &graph), cudaErrorStreamCaptureInvalidated);

  cudaStream_t branch = nullptr;
  cudaEvent_t fork = nullptr;
  OK(cudaStreamCreate(&branch));
  OK(cudaEventCreate(&fork));
  OK(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
  OK(cudaEventRecord(fork, stream_));
  OK(cudaStreamWaitEvent(branch, fork));
  OK(append(number_, 1, branch));
  EXPECT_EQ(cudaStreamEndCapture(stream_, &graph), cudaErrorStreamCaptureUnjoined);
  OK(append(number_, 2, branch));
  EXPECT_EQ(valueAt(number_), 2);
}

TEST_F(Graphs, KeepTheirMemoryUntilItIsFreed) {
  cudaGraph_t graph = nullptr;
  int* kept = nullptr;
  OK(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
  OK(cudaMallocAsync(&kept, sizeof(int), stream_));
  OK(cudaMemsetAsync(kept, 0, sizeof(int), stream_));
  OK(append(kept, 8, stream_));
  OK(cudaStreamEndCapture(stream_, &graph));
  run(graph);
  OK(cudaGraphDestroy(graph));
  OK(cudaGraphExecDestroy(executable_));
  EXPECT_EQ(valueAt(kept), 8);
  OK(cudaFree(kept));
  EXPECT_EQ(cudaFree(kept), cudaErrorInvalidValue);
}

TEST_F(Graphs, LoopWhileTheirConditionHolds) {
  load(imageWith("*n += digit;"));
  cudaGraph_t graph = captured({});
  cudaGraphNode_t node = nullptr;
  cudaGraphNodeParams loop{};
  loop.type = cudaGraphNodeTypeConditional;
  loop.conditional = {0, cudaGraphCondTypeWhile, 1, nullptr};
  OK(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 3, cudaGraphCondAssignDefault));
  OK(cudaGraphAddNode(&node, graph, nullptr, 0, &loop));
  OK(cudaStreamBeginCaptureToGraph(stream_, loop.conditional.phGraph_out[0], nullptr, nullptr, 0,
                                   cudaStreamCaptureModeGlobal));
  OK(append(number_, 5, stream_));
  OK(append(reinterpret_cast<int*>(loop.conditional.handle), -1, stream_));
  OK(cudaStreamEndCapture(stream_, nullptr));
  run(graph);
  OK(cudaGraphLaunch(executable_, stream_));
  EXPECT_EQ(valueAt(number_), 30);
}

}  // namespace
}  // namespace cocl::test
