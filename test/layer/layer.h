// What the layer's parts share.
#pragma once

#include <CL/cl_icd.h>

#include <set>
#include <span>
#include <string>

#include "test/layer/role.h"

namespace cocl::layer {

// The real driver.
extern cl_icd_dispatch next;

// Each part puts its functions into the layer's table.
void playDevice(cl_icd_dispatch& table);
void playPrograms(cl_icd_dispatch& table);
void playMemory(cl_icd_dispatch& table);
void playCommands(cl_icd_dispatch& table);

// For a mistake that a real driver would let pass, with wrong results.
[[noreturn]] void stop(const std::string& why);

// Answers a clGet*Info call.
cl_int answer(std::span<const std::byte> bytes, size_t room, void* value, size_t* written);

template <class T, class Query, class... Subject>
T ask(Query query, Subject... subject) {
  T value{};
  query(subject..., sizeof value, &value, nullptr);  // NOLINT(bugprone-sizeof-expression): a handle is a pointer
  return value;
}

// programs.cpp: whether the kernel was built to reach buffers above Role::buffer.
bool reachesLargeBuffers(cl_kernel kernel);
// Whether it uses the instruction of Role::hasFloatAddition.
bool callsFloatAddition(cl_kernel kernel);

// memory.cpp. A piece of memory is named by its first address if the layer allocated it, and otherwise by its buffer.
using Pieces = std::set<const void*>;
bool isBuffer(cl_mem candidate);
const void* pieceOf(cl_mem buffer);
bool isAllocated(const void* piece);
// Makes all other memory that the layer allocated inaccessible, or accessible again.
void evictAllBut(const Pieces& kept);
void restoreAll();

}  // namespace cocl::layer
