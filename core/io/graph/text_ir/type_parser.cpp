#include "core/io/graph/text_ir/type_parser.h"

#include <algorithm>
#include <ranges>

#include "core/io/dtype_ids.h"
#include "core/io/text_scanning.h"

namespace passlens::text_ir {
namespace {

using std::string_view;

constexpr string_view kVectorPrefix = "[const vector]";
constexpr int kMaxTupleDepth = 32;
/// Nested run lengths multiply, so without this limit a short text could allocate unbounded memory.
constexpr size_t kMaxTupleElementCount = size_t{1} << 16U;

string_view stripDelimiters(string_view text) {
  return text.size() < 2 ? string_view() : text.substr(1, text.size() - 2);
}

/// Parses the shape at the start of `text`, in any syntax, and ignores trailing text. Returns `std::nullopt` if there
/// is no shape.
std::optional<Shape> parseShape(string_view text) {
  if (!consumePrefix(text, kVectorPrefix)) consumePrefix(text, "{shape:");
  const auto content = consumeGroup(text);
  return content ? std::optional(parseDimensions(*content)) : std::nullopt;
}

class HostTypeParser {
 public:
  Type parseType(string_view name, string_view shape, int depth) {
    const size_t openOffset = std::min(name.find_first_of("[("), name.size());
    const string_view head = name.substr(0, openOffset);
    const string_view content = stripDelimiters(name.substr(openOffset));
    if (name == "null") return {};
    if (head == "Tensor")
      return {.kind = Type::Kind::Tensor, .dtype = DType::fromName(content), .shape = parseShape(shape)};
    if (head == "Ref" && depth < kMaxTupleDepth) {
      Type type = parseType(content, shape, depth + 1);
      type.isRef = true;
      return type;
    }
    if ((head == "Tuple" || head == "List") && depth < kMaxTupleDepth) {
      if (auto elements = parseElements(content, shape, depth)) {
        return {.kind = head == "Tuple" ? Type::Kind::Tuple : Type::Kind::List, .elements = std::move(*elements)};
      }
    }
    if (const auto dtype = DType::findByName(name)) return {.kind = Type::Kind::Scalar, .dtype = *dtype};
    return {.kind = name.ends_with("Monad") ? Type::Kind::Monad : Type::Kind::Other, .dtype = DType::fromName(name)};
  }

 private:
  /// Parses tuple elements. `names` is run-length encoded, as in `Tensor[Float32]*2,Int64`, and `shape` is
  /// `TupleShape(...)` or empty. Returns `std::nullopt` if `kMaxTupleElementCount` is exceeded.
  std::optional<std::vector<TypePtr>> parseElements(string_view names, string_view shape, int depth) {
    const bool hasShapes = consumePrefix(shape, "TupleShape") || consumePrefix(shape, "ListShape");
    const auto shapes = splitTopLevel(hasShapes ? consumeGroup(shape).value_or("") : "", ", ");
    std::vector<TypePtr> elements;
    for (const string_view run : splitTopLevel(names, ",")) {
      const size_t starOffset = findTopLevel(run, "*");
      const size_t count = starOffset == kNotFound ? 1 : parseNumber<size_t>(run.substr(starOffset + 1)).value_or(1);
      for (size_t i = 0; i < count; ++i) {
        if (++elementCount_ > kMaxTupleElementCount) return {};
        const string_view elementShape = elements.size() < shapes.size() ? shapes[elements.size()] : "";
        const bool isRepeated = i > 0 && elementShape.empty() && elements.back()->elements.empty();
        elements.push_back(
            isRepeated ? elements.back()
                       : std::make_shared<const Type>(parseType(run.substr(0, starOffset), elementShape, depth + 1)));
      }
    }
    return elements;
  }

  size_t elementCount_ = 0;
};

DeviceType parseDeviceType(string_view entry) {
  const string_view text = stripDelimiters(entry);
  const size_t vectorOffset = text.find(kVectorPrefix);
  // Skip the `x` in `Complex64`.
  const size_t separatorOffset = text.find('x', text.starts_with("Complex") ? string_view("Complex").size() : 0);
  if (vectorOffset == kNotFound || separatorOffset > vectorOffset) return {.dtype = DType::fromName(text)};
  const string_view dtype = text.substr(0, separatorOffset);
  return {.dtype = dtype == "kTypeUnknown" ? makeUnsupportedDtype() : DType::fromName(dtype),
          .format = Format::fromName(text.substr(separatorOffset + 1, vectorOffset - separatorOffset - 1)),
          .shape = parseShape(text.substr(vectorOffset)).value_or(Shape())};
}

}  // namespace

Shape parseDimensions(string_view text) {
  Shape shape;
  shape.reserve(static_cast<size_t>(std::ranges::count(text, ',')) + 1);
  for (const auto substring : text | std::views::split(',')) {
    string_view size = trimWhitespace({substring.begin(), substring.end()});
    size.remove_prefix(size.find('{') + 1);  // Above rank 10, each dimension is `[i]:{d}`.
    if (!size.empty()) shape.push_back(consumeNumber<int64_t>(size).value_or(-1));
  }
  return shape;
}

Type parseHostType(string_view entry) {
  const string_view text = stripDelimiters(entry);
  // The shape follows `, ` since release 1.5, and `x` in earlier releases.
  const size_t commaOffset = std::min(findTopLevel(text, ", "), text.size());
  const size_t separatorOffset =
      std::min(findTopLevel(text.substr(0, commaOffset), "x["), findTopLevel(text.substr(0, commaOffset), "x("));
  if (separatorOffset != kNotFound)
    return HostTypeParser().parseType(text.substr(0, separatorOffset), text.substr(separatorOffset + 1), 0);
  return HostTypeParser().parseType(text.substr(0, commaOffset), text.substr(std::min(commaOffset + 2, text.size())),
                                    0);
}

std::vector<string_view> splitTypeEntries(string_view list) {
  std::vector<string_view> entries;
  for (const string_view substring : splitTopLevel(list, ", ")) {
    if (entries.empty() || (substring.starts_with('<') && entries.back().ends_with('>'))) {
      entries.push_back(substring);
    } else {
      entries.back() = joinViews(entries.back(), substring);
    }
  }
  return entries;
}

TypeLine splitTypeLine(string_view text) {
  constexpr string_view kArrow = ") -> (";
  text = stripDelimiters(text);
  const size_t arrowOffset = text.rfind(kArrow);
  if (arrowOffset == kNotFound) return {.inputs = text};
  return {.inputs = text.substr(0, arrowOffset), .outputs = text.substr(arrowOffset + kArrow.size())};
}

std::vector<DeviceType> parseDeviceTypes(string_view list) {
  std::vector<DeviceType> types;
  for (const string_view entry : splitTypeEntries(list)) types.push_back(parseDeviceType(entry));
  return types;
}

KernelSignature parseKernelSignature(string_view text) {
  const TypeLine line = splitTypeLine(text);
  return {.inputs = parseDeviceTypes(line.inputs), .outputs = parseDeviceTypes(line.outputs)};
}

}  // namespace passlens::text_ir
