// The double math functions stay within CUDA's error bounds.
#include "math_accuracy.h"

int main(int argc, char** argv) { return measureAll<double>(argc, argv); }
