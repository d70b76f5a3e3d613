// A FlatBuffers table that verifies every access, so that a corrupt model causes an `Error` and never an out-of-bounds
// read.
#pragma once

#include <string_view>
#include <vector>

#include <flatbuffers/flatbuffers.h>

#include "core/support/diagnostic.h"

namespace passlens::lite {

/// Field indices start at 0 and follow the schema order. In a null table, all fields are absent.
class FlatTable {
 public:
  FlatTable(const flatbuffers::Table* table, flatbuffers::Verifier& verifier) : table_(table), verifier_(&verifier) {
    if (table_ != nullptr) checkValid(table_->VerifyTableStart(verifier) && verifier.EndTable());
  }

  static void checkValid(bool isValid) {
    if (!isValid) throw Error(makeMessage("the Lite model is corrupt or truncated"));
  }

  template <class T>
  [[nodiscard]] T getScalar(size_t fieldIndex, T defaultValue = {}) const {
    if (table_ == nullptr) return defaultValue;
    checkValid(table_->VerifyField<T>(*verifier_, getFieldOffset(fieldIndex), sizeof(T)));
    return table_->GetField<T>(getFieldOffset(fieldIndex), defaultValue);
  }

  template <class T>
  [[nodiscard]] std::vector<T> getNumbers(size_t fieldIndex) const {
    const std::string_view bytes = getVectorBytes<T>(fieldIndex);
    std::vector<T> elements(bytes.size() / sizeof(T));
    std::ranges::copy(bytes, reinterpret_cast<char*>(elements.data()));
    return elements;
  }

  /// Returns the string or byte vector at `fieldIndex`, or an empty view if it is absent.
  [[nodiscard]] std::string_view getBytes(size_t fieldIndex) const { return getVectorBytes<char>(fieldIndex); }

  [[nodiscard]] FlatTable getTable(size_t fieldIndex) const {
    return {getPointer<flatbuffers::Table>(fieldIndex), *verifier_};
  }

  [[nodiscard]] std::vector<FlatTable> getTables(size_t fieldIndex) const {
    std::vector<FlatTable> elements;
    const auto* offsets = getVector<flatbuffers::Offset<flatbuffers::Table>>(fieldIndex);
    for (flatbuffers::uoffset_t i = 0; offsets != nullptr && i < offsets->size(); ++i)
      elements.emplace_back(offsets->Get(i), *verifier_);
    return elements;
  }

 private:
  static flatbuffers::voffset_t getFieldOffset(size_t fieldIndex) {
    return flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(fieldIndex));
  }

  template <class T>
  [[nodiscard]] const T* getPointer(size_t fieldIndex) const {
    if (table_ == nullptr) return nullptr;
    checkValid(table_->VerifyOffset(*verifier_, getFieldOffset(fieldIndex)));
    return table_->GetPointer<const T*>(getFieldOffset(fieldIndex));
  }

  template <class T>
  [[nodiscard]] const flatbuffers::Vector<T>* getVector(size_t fieldIndex) const {
    const auto* items = getPointer<flatbuffers::Vector<T>>(fieldIndex);
    checkValid(verifier_->VerifyVector(items));
    return items;
  }

  template <class T>
  [[nodiscard]] std::string_view getVectorBytes(size_t fieldIndex) const {
    const auto* items = getVector<T>(fieldIndex);
    return items == nullptr ? std::string_view()
                            : std::string_view(reinterpret_cast<const char*>(items->Data()), items->size() * sizeof(T));
  }

  const flatbuffers::Table* table_;
  flatbuffers::Verifier* verifier_;
};

}  // namespace passlens::lite
