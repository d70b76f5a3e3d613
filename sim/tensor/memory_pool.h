// Allocates tensor memory. Page faults cost more than most kernels, so large blocks are pooled for reuse.
#pragma once

#include <cstddef>
#include <memory>

namespace passlens::sim {

/// Allocates `bytes` of uninitialized memory. Throws an `Error` if `bytes` exceeds the memory limit of the process.
std::shared_ptr<void> allocateTensorMemory(size_t bytes);

/// Returns the pooled blocks to the system. Does not allocate, so `operator new` may call it.
void releasePooledMemory();

}  // namespace passlens::sim
