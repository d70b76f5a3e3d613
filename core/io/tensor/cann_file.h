// Reads the header of a CANN dump file, which records one kernel launch: a protobuf header followed by the bytes of all
// inputs and outputs.
#pragma once

#include <filesystem>
#include <vector>

#include "core/io/tensor/dump_entry_name.h"
#include "core/ir/type.h"

namespace passlens::device_dump {

struct CannTensor {
  PortId port;
  DeviceType type;
  uint64_t offset = 0;  ///< Byte offset of the tensor's data in the file.
  uint64_t size = 0;
};

/// Returns the tensors listed in the header. `header` is a prefix of a file of `fileSize` bytes and must include the
/// complete protobuf header. This function and `readCannHeader` throw an `Error` without a file name if the file is
/// corrupt.
std::vector<CannTensor> parseCannHeader(std::string_view header, uint64_t fileSize);
std::vector<CannTensor> readCannHeader(const std::filesystem::path& path);

}  // namespace passlens::device_dump
