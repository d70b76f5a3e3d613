#include "sim/runtime/kernel_execution.h"

namespace passlens::sim {

Message getDisplayName(Overflow::Cause cause) {
  switch (cause) {
    case Overflow::Cause::Invalid:
      return makeMessage("a result is NaN");
    case Overflow::Cause::Conversion:
      return makeMessage("a value is out of range for the narrower dtype");
    case Overflow::Cause::Cube:
      return makeMessage("an accumulated sum of products is out of range");
    case Overflow::Cause::CubeOperand:
      return makeMessage("an operand is out of range for the cube unit's float16");
    case Overflow::Cause::Arithmetic:
      break;
  }
  return makeMessage("a result is out of range");
}

}  // namespace passlens::sim
