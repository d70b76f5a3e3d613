#include "core/rewrite/rule.h"

#include <algorithm>
#include <format>
#include <stdexcept>

namespace passlens {

const std::vector<NodeId>& Match::getBoundNodes(std::string_view name) const {
  const auto binding = std::ranges::find(bindings, name, &Binding::name);
  if (binding == bindings.end())
    throw std::logic_error(std::format("binding \"{}\" is read before the rule's pattern binds it", name));
  return binding->nodes;
}

}  // namespace passlens
