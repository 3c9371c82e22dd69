// What `cocl --self-test` runs. It is a program of its own because several drivers load an LLVM, and so does cocl.
#include "runtime/api/self_test.h"

int main() { return __coclSelfTest() ? 0 : 1; }
