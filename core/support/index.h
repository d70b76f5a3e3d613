// Typed indices and the containers that they index.
#pragma once

#include <compare>
#include <cstdint>
#include <numeric>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace passlens {

/// An index into one kind of table. A default-constructed index is invalid and converts to false.
template <class Tag>
struct Index {
  static constexpr uint32_t kInvalid = UINT32_MAX;
  uint32_t value = kInvalid;

  constexpr Index() = default;
  constexpr explicit Index(size_t position) : value(static_cast<uint32_t>(position)) {}
  constexpr explicit operator bool() const { return value != kInvalid; }
  friend constexpr auto operator<=>(Index, Index) = default;

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, Index index) {  // NOLINT(readability-identifier-naming): Abseil's hook
    return Hash::combine(std::move(hash), index.value);
  }
};

template <class Id, class T>
class IndexedVector {
 public:
  IndexedVector() = default;
  explicit IndexedVector(size_t size, const T& value = T()) : items_(size, value) {}

  decltype(auto) operator[](Id id) { return items_[id.value]; }
  decltype(auto) operator[](Id id) const { return items_[id.value]; }

  Id add(T item) {
    items_.push_back(std::move(item));
    return Id(items_.size() - 1);
  }
  void reserve(size_t size) { items_.reserve(size); }

  [[nodiscard]] auto getIds() const {
    return std::views::iota(size_t{0}, size()) | std::views::transform([](size_t position) { return Id(position); });
  }
  [[nodiscard]] size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }

 private:
  std::vector<T> items_;
};

/// An immutable list of items for each index, stored in one allocation.
template <class Id, class T>
class IndexedLists {
 public:
  IndexedLists() = default;

  /// Calls `enumerate(add)` twice. Both times it must make the same sequence of `add(id, item)` calls. Each list keeps
  /// that order.
  template <class Enumerate>
  IndexedLists(size_t size, const Enumerate& enumerate) : offsets_(size + 2) {
    enumerate([this](Id id, const T&) { ++offsets_[id.value + 2]; });
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
    items_.resize(offsets_.back());
    enumerate([this](Id id, const T& item) { items_[offsets_[id.value + 1]++] = item; });
  }

  std::span<const T> operator[](Id id) const {
    return {items_.data() + offsets_[id.value], items_.data() + offsets_[id.value + 1]};
  }

 private:
  std::vector<uint32_t> offsets_;
  std::vector<T> items_;
};

/// A union-find structure over indices. The representative of a set is its lowest member.
template <class Id>
class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parents_(size) {}

  Id findRepresentative(Id id) {
    while (const Id parent = parents_[id]) {
      if (parents_[parent]) parents_[id] = parents_[parent];
      id = parent;
    }
    return id;
  }

  void mergeSets(Id a, Id b) {
    a = findRepresentative(a);
    b = findRepresentative(b);
    if (a != b) parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  IndexedVector<Id, Id> parents_;
};

}  // namespace passlens
