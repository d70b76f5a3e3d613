#include "app/text/json_serialization.h"

#include <utility>

#include <nlohmann/json.hpp>

namespace passlens {

std::string serializeJson(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string_view getJsonName(DiffStatus status) {
  switch (status) {
    case DiffStatus::Same:
      return "same";
    case DiffStatus::Changed:
      return "changed";
    case DiffStatus::Rewired:
      return "rewired";
    case DiffStatus::Added:
      return "added";
    case DiffStatus::Removed:
      return "removed";
  }
  std::unreachable();
}

std::string_view getJsonName(ChangeLevel level) {
  switch (level) {
    case ChangeLevel::None:
      return "none";
    case ChangeLevel::Attributes:
      return "attributes";
    case ChangeLevel::Structure:
      return "structure";
  }
  std::unreachable();
}

std::string_view getJsonName(Remark::Kind kind) {
  switch (kind) {
    case Remark::Kind::Info:
      return "remark";
    case Remark::Kind::Assumption:
      return "assumed";
    case Remark::Kind::AvoidedMiscompile:
      return "avoided";
    case Remark::Kind::Miscompile:
      return "fault";
  }
  std::unreachable();
}

std::string_view getJsonName(MatcherKind matcherKind) {
  switch (matcherKind) {
    case MatcherKind::Exact:
      return "exact";
    case MatcherKind::Position:
      return "position";
    case MatcherKind::Name:
      return "name";
    case MatcherKind::Structure:
      return "structure";
    case MatcherKind::Neighbors:
      return "neighbours";
    case MatcherKind::Metadata:
      return "traits";
  }
  std::unreachable();
}

}  // namespace passlens
