#include "core/io/tensor/overflow_record.h"

#include <array>
#include <charconv>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/support/diagnostic.h"

namespace passlens::device_dump {
namespace {

constexpr uint32_t kMagic = 0x5A5A5A5A;
constexpr size_t kWordBytes = 8;

/// The offsets for one hardware unit in the old layout. Its record contains the model, stream, task, task type and two
/// addresses. Its status is stored separately.
struct UnitLayout {
  const char* name;
  size_t recordOffset;
  size_t statusOffset;
};
constexpr std::array kUnitLayouts{UnitLayout{"AI Core", 256, 1040}, UnitLayout{"DHA Atomic Add", 0, 512},
                                  UnitLayout{"L2 Atomic Add", 128, 768}};

/// Returns the value of `field`, which is a number or, for an address, a hexadecimal string.
uint64_t parseWord(const nlohmann::json& field) {
  if (!field.is_string()) return field.get<uint64_t>();
  const auto& text = field.get_ref<const std::string&>();
  uint64_t word = 0;
  if (text.starts_with("0x")) std::from_chars(text.data() + 2, text.data() + text.size(), word, 16);
  return word;
}

}  // namespace

std::optional<OverflowRecord> parseOverflowRecord(std::string_view payload) {
  const auto readRecord = [payload](size_t offset) {
    return OverflowRecord{readLittleEndian<uint64_t>(payload, offset + kWordBytes),
                          readLittleEndian<uint64_t>(payload, offset + (2 * kWordBytes))};
  };
  if (readLittleEndian<uint32_t>(payload, 0) == kMagic)
    return readLittleEndian<uint32_t>(payload, kWordBytes) != 0 ? std::optional(readRecord(3 * kWordBytes))
                                                                : std::nullopt;
  for (const UnitLayout& unit : kUnitLayouts) {
    if (readLittleEndian<uint64_t>(payload, unit.statusOffset) != 0) return readRecord(unit.recordOffset);
  }
  return {};
}

// MindSpore decodes a record in the new layout as if it had the old one, so reconstruct the bytes and parse them again.
std::optional<OverflowRecord> parseOverflowJson(std::string_view text) try {
  const nlohmann::json json = nlohmann::json::parse(text);
  std::string payload(kUnitLayouts[0].statusOffset + kWordBytes, '\0');
  const auto writeWord = [&](size_t offset, const nlohmann::json& field) {
    for (uint64_t word = parseWord(field); word != 0; word >>= 8U) payload[offset++] = static_cast<char>(word);
  };
  for (const UnitLayout& unit : kUnitLayouts) {
    const nlohmann::json& record = json.at(unit.name);
    for (size_t i = 0; const char* key : {"model_id", "stream_id", "task_id", "task_type", "pc_start", "para_base"})
      writeWord(unit.recordOffset + (kWordBytes * i++), record.at(key));
    writeWord(unit.statusOffset, record.at("status"));
  }
  return parseOverflowRecord(payload);
} catch (const nlohmann::json::exception&) {
  throw Error(makeMessage("invalid overflow record"));
}

}  // namespace passlens::device_dump
