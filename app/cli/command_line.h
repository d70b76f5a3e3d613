// Parses the program's arguments and dispatches to the selected command.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace passlens {

/// Runs the command selected by `arguments` and returns the exit code. If there is no command, calls `openWindow` with
/// the path arguments instead.
int runCommandLine(std::span<const char* const> arguments,
                   const std::function<int(const std::vector<std::string>&)>& openWindow);

}  // namespace passlens
