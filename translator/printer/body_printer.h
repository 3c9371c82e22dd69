#pragma once

#include "translator/printer/statement_printer.h"

namespace cocl {

// The declarations and statements of a function whose loops are natural, with its branches and loops as such.
std::string printBody(Function& function, ProgramNames& names);

}  // namespace cocl
