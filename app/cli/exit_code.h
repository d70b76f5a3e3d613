// The exit codes of the program.
#pragma once

#include <cstdint>

namespace passlens::cli {

/// An exception also results in `Failure`.
enum class ExitCode : uint8_t { Success = 0, Different = 1, Failure = 2 };

}  // namespace passlens::cli
