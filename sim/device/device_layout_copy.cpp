// Copies elements between host order and a device layout, one band of rows at a time so that both arrays stay in the
// cache.
#include <algorithm>
#include <cstring>

#include "sim/device/device_layout.h"
#include "sim/tensor/parallel_for.h"
#include "sim/tensor/simd.h"

namespace passlens::sim {
namespace {

constexpr size_t kBandSize = 16;

/// Returns the length of the longest prefix of `offsets` whose consecutive elements differ by `stride`.
size_t countEvenlySpacedOffsets(std::span<const int64_t> offsets, int64_t stride) {
  const auto gap = std::ranges::adjacent_find(offsets, [stride](int64_t a, int64_t b) { return b - a != stride; });
  return std::min(offsets.size(), static_cast<size_t>(gap - offsets.begin()) + 1);
}

template <class T, bool kToDevice>
class LayoutCopier {
 public:
  LayoutCopier(const DeviceLayout::Offsets& offsets, const void* source, void* destination)
      : rowOffsets_(offsets.rows),
        columnOffsets_(offsets.columns),
        source_(static_cast<const T*>(source)),
        destination_(static_cast<T*>(destination)) {
    while (blockedColumnCount_ + kBandSize <= columnOffsets_.size() &&
           countEvenlySpacedOffsets(columnOffsets_.subspan(blockedColumnCount_, kBandSize), 1) == kBandSize)
      blockedColumnCount_ += kBandSize;
    if (sizeof(T) == 2) interleavedColumnCount_ = countEvenlySpacedOffsets(columnOffsets_, kBandSize) / 8 * 8;
  }

  void copyAllBands() const {
    runParallelForEach(static_cast<int64_t>((rowOffsets_.size() + kBandSize - 1) / kBandSize),
                       static_cast<int64_t>(kBandSize * columnOffsets_.size()),
                       [this](int64_t band) { copyBand(static_cast<size_t>(band) * kBandSize); });
  }

 private:
  void copyBand(size_t rowBegin) const {
    const size_t rowEnd = std::min(rowOffsets_.size(), rowBegin + kBandSize);
    size_t column = 0;
    if constexpr (sizeof(T) == 2) {
      if (interleavedColumnCount_ > 0 &&
          countEvenlySpacedOffsets(rowOffsets_.subspan(rowBegin, rowEnd - rowBegin), 1) == kBandSize) {
        column = interleavedColumnCount_;
        if (kToDevice)
          transposeUint16Matrix(getSourcePointer(rowBegin, 0), columnOffsets_.size(),
                                getDestinationPointer(rowBegin, 0), kBandSize, kBandSize, interleavedColumnCount_);
        if (!kToDevice)
          transposeUint16Matrix(getSourcePointer(rowBegin, 0), kBandSize, getDestinationPointer(rowBegin, 0),
                                columnOffsets_.size(), interleavedColumnCount_, kBandSize);
      }
    }
    for (; column < blockedColumnCount_; column += kBandSize) {
      for (size_t row = rowBegin; row < rowEnd; ++row)
        std::memcpy(getDestinationPointer(row, column), getSourcePointer(row, column), kBandSize * sizeof(T));
    }
    for (; column < columnOffsets_.size(); ++column) {
      for (size_t row = rowBegin; row < rowEnd; ++row)
        std::memcpy(getDestinationPointer(row, column), getSourcePointer(row, column), sizeof(T));
    }
  }

  [[nodiscard]] size_t getElementIndex(bool isDeviceOrder, size_t row, size_t column) const {
    return isDeviceOrder ? static_cast<size_t>(rowOffsets_[row] + columnOffsets_[column])
                         : (row * columnOffsets_.size()) + column;
  }
  [[nodiscard]] const T* getSourcePointer(size_t row, size_t column) const {
    return source_ + getElementIndex(!kToDevice, row, column);
  }
  [[nodiscard]] T* getDestinationPointer(size_t row, size_t column) const {
    return destination_ + getElementIndex(kToDevice, row, column);
  }

  std::span<const int64_t> rowOffsets_;
  std::span<const int64_t> columnOffsets_;
  const T* source_;
  T* destination_;
  size_t blockedColumnCount_ = 0;      ///< Leading columns in contiguous blocks, as in FRACTAL_NZ.
  size_t interleavedColumnCount_ = 0;  ///< Leading columns with a stride of `kBandSize`, as in NC1HWC0.
};

template <bool kToDevice>
void copyElements(const DeviceLayout::Offsets& offsets, const void* source, void* destination, size_t elementBytes) {
  switch (elementBytes) {
    case 1:
      LayoutCopier<uint8_t, kToDevice>(offsets, source, destination).copyAllBands();
      break;
    case 2:
      LayoutCopier<uint16_t, kToDevice>(offsets, source, destination).copyAllBands();
      break;
    case 4:
      LayoutCopier<uint32_t, kToDevice>(offsets, source, destination).copyAllBands();
      break;
    case 8:
      LayoutCopier<uint64_t, kToDevice>(offsets, source, destination).copyAllBands();
      break;
    default:
      throw Error(makeMessage("unsupported element size for a device format: expected 1, 2, 4 or 8 bytes, got %1",
                              elementBytes));
  }
}

}  // namespace

void DeviceLayout::packToDevice(const void* host, void* device, size_t elementBytes) const {
  if (getCheckedElementCount(deviceShape_) != getCheckedElementCount(hostShape_))
    std::memset(device, 0, static_cast<size_t>(getCheckedElementCount(deviceShape_)) * elementBytes);
  copyElements<true>(offsets_, host, device, elementBytes);
}

void DeviceLayout::unpackToHost(const void* device, void* host, size_t elementBytes) const {
  copyElements<false>(offsets_, device, host, elementBytes);
}

}  // namespace passlens::sim
