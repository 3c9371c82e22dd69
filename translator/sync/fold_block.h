#pragma once
#include "translator/passes/passes.h"
namespace cocl {
void foldBlock(Module& module, PassContext& context);
}
