// How much memory the process may use, and how much it uses.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace passlens {

/// Returns the smallest memory limit, in bytes, of the process's cgroup and its ancestors, in cgroup v1 and v2, or
/// `std::nullopt` if none is set. `/proc/self` and the mount points are resolved relative to `rootDirectory`.
std::optional<size_t> findCgroupMemoryLimit(const std::filesystem::path& rootDirectory = "/");

/// Returns the minimum of the physical memory, the cgroup limit, `RLIMIT_AS` and `RLIMIT_DATA`, in bytes.
size_t computeMemoryLimit();

/// Returns the result of `computeMemoryLimit` at the time of the first call.
size_t getMemoryLimit();

/// Returns the bytes of the process's resident set that no file backs, or 0 if unknown. Does not allocate.
size_t readAnonymousMemoryBytes() noexcept;

/// Throws an `Error` without a file name if `byteCount` exceeds `getMemoryLimit()`.
void checkMemoryLimit(size_t byteCount);

}  // namespace passlens
