#include "sim/executor/executor.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <absl/cleanup/cleanup.h>

#include "core/ops/operators.h"
#include "core/ops/ports.h"
#include "sim/kernels/kernel_registry.h"

namespace passlens::sim {

/// The activation record of one subgraph call.
struct Frame {
  SubgraphId graph;
  std::shared_ptr<Frame> enclosingFrame;
  std::vector<RuntimeValue> slots;
};

namespace {

using FramePtr = std::shared_ptr<Frame>;

RuntimeValue& getOperandValue(std::vector<RuntimeValue>& operands, size_t operandIndex) {
  if (operandIndex >= operands.size()) throw Error(makeMessage("missing operand %1", operandIndex + 1));
  return operands[operandIndex];
}

/// Returns the element of `sequence` at `index`, counting from the end if it is negative. Throws an `Error` if there is
/// no such element.
RuntimeValue getSequenceItem(const RuntimeValue& sequence, const RuntimeValue& index) {
  if (sequence.isUnknown() || index.isUnknown()) return RuntimeValue::makeUnknown();
  const auto* items = sequence.getIf<RuntimeValue::Sequence>();
  const auto position = static_cast<int64_t>(index.toTensor().getElement(0));
  if (items == nullptr || position >= std::ssize(*items) || position < -std::ssize(*items))
    throw Error(makeMessage("the operand is not a sequence with an element at index %1", position));
  return (*items)[static_cast<size_t>(position < 0 ? position + std::ssize(*items) : position)];
}

/// Returns a snapshot of the buffer in `reference` that later assignments to it do not change.
RuntimeValue makeSnapshot(const RuntimeValue& reference) {
  const auto* buffer = reference.getIf<BufferPtr>();
  if (buffer == nullptr) return reference;
  const auto snapshot = std::make_shared<Buffer>(**buffer);
  if (std::exchange(snapshot->isWeight, false)) snapshot->aliasedWeight = *buffer;
  return {snapshot};
}

/// Returns true if, in a graph without monads, `call` reads weights as they were before any update.
bool readsInitialWeights(const Node& call) {
  if (!isKernel(call)) return false;
  const OpCategory category = getOpCategory(call);
  // A control operator that has a kernel, such as a collective, only reads its operands.
  return category != OpCategory::Optimizer && (category != OpCategory::Control || findKernel(call.op) != nullptr);
}

/// Returns the intrinsic that implements `call`, including a structural operator that is equivalent to one.
Intrinsic getIntrinsic(const Node& call) {
  const StructuralOpKind structuralKind = getStructuralOpKind(call);
  if (structuralKind == StructuralOpKind::MakeTuple) return Intrinsic::MakeSequence;
  if (structuralKind == StructuralOpKind::TupleGetItem) return Intrinsic::GetItem;
  if (structuralKind != StructuralOpKind::None) return Intrinsic::Identity;
  const OpSchema* schema = findOpSchema(call.op);
  return schema != nullptr ? schema->intrinsic : Intrinsic::None;
}

/// Returns the value of `call` if it only groups, selects or forwards `operands`, from which it may then move.
/// Otherwise returns `std::nullopt` and leaves `operands` unchanged.
std::optional<RuntimeValue> evaluateForwardingOp(const Node& call, std::vector<RuntimeValue>& operands) {
  const auto getOperand = [&](size_t operandIndex) -> RuntimeValue& { return getOperandValue(operands, operandIndex); };
  if (getStructuralOpKind(call) == StructuralOpKind::Load) return makeSnapshot(getOperand(0));
  if (getStructuralOpKind(call) == StructuralOpKind::UpdateState) return RuntimeValue{RuntimeValue::Monad()};
  switch (getIntrinsic(call)) {
    case Intrinsic::MakeSequence:
      return RuntimeValue{std::move(operands)};
    case Intrinsic::GetItem:
      return getSequenceItem(getOperand(0), getOperand(1));
    case Intrinsic::Identity:
      return getOperand(0);
    case Intrinsic::Switch:
      return getOperand(0).isUnknown() ? getOperand(0)
                                       : getOperand(getOperand(0).toTensor().getElement(0) != 0 ? 1 : 2);
    case Intrinsic::SwitchLayer:
      return getOperand(0).isUnknown() ? getOperand(0) : getSequenceItem(getOperand(1), getOperand(0));
    default:
      return std::nullopt;
  }
}

/// Returns the tensors of `value`, rounded to the host dtypes of `producer` if that is valid.
OptionalTensors convertToHostDtypes(const Graph& graph, const RuntimeValue& value, NodeId producer) {
  OptionalTensors tensors = value.collectOptionalTensors();
  const std::vector<PortTypes> ports = producer ? getOutputPortTypes(graph, producer) : std::vector<PortTypes>();
  if (ports.size() != tensors.size()) return tensors;
  for (size_t i = 0; i < tensors.size(); ++i) {
    std::optional<Tensor>& tensor = tensors[i];
    if (tensor && ports[i].host != nullptr && ports[i].host->dtype.isNumeric())
      tensor = roundToDtype(*tensor, ports[i].host->dtype);
  }
  return tensors;
}

std::vector<ExecutionObserver*> appendConfiguredObservers(std::vector<ExecutionObserver*> observers,
                                                          const SimulationConfig& config) {
  for (const std::shared_ptr<ExecutionObserver>& observer : config.observers) observers.push_back(observer.get());
  return observers;
}

}  // namespace

Executor::Executor(const Graph& graph, const SimulationConfig& config)
    : graphWithBodies_(config.fusedBodies.empty() ? std::nullopt
                                                  : std::optional(attachFusedBodies(graph, config.fusedBodies))),
      graph_(graphWithBodies_ ? &*graphWithBodies_ : &graph),
      config_(&config),
      plan_(*graph_),
      traceRecorder_(result_),
      outputRecorder_(graph, config.maxRetainedBytes, result_),
      observers_(appendConfiguredObservers({&traceRecorder_, &outputRecorder_}, config)),
      kernelExecutor_(config, observers_) {
  const size_t budgetBytes = resolveMemoryBudget(config.memoryBudgetBytes);
  if (const size_t requiredBytes = plan_.estimatePeakBytes(graph); requiredBytes > budgetBytes)
    throw MemoryBudgetError(requiredBytes, budgetBytes);
  pushFrame({.graph = graph.getEntry()}, bindEntryArguments());
}

Executor::~Executor() {
  // Break the reference cycles between closures and the frames that store them.
  for (const std::weak_ptr<Frame>& frame : capturedFrames_) {
    if (const FramePtr liveFrame = frame.lock()) liveFrame->slots.clear();
  }
}

NodeId Executor::step(const std::stop_token& stopToken) {
  while (!isFinished()) {
    throwIfCanceled(stopToken);
    if (const NodeId kernel = executeInstruction()) return kernel;
  }
  return {};
}

SimulationResult Executor::takeResult() && {
  if (!isFinished()) throw std::logic_error("Executor::takeResult: the simulation is not finished");
  if (config_->stopAfterNode && !hasReachedStopNode_)
    throw Error(makeMessage("%1 is never executed", (*graph_)[config_->stopAfterNode].getShortName()));
  for (const auto& [id, buffer] : weights_) result_.weights[id] = convertToHostDtypes(*graph_, {buffer}, id).front();
  result_.overflows = getDeviceState().getOverflows();
  result_.assumptions = getDeviceState().getAssumptions();
  result_.floatStatusFlag = getDeviceState().isFloatStatusSet();
  result_.failures = kernelExecutor_.getFailures();
  return std::move(result_);
}

std::vector<RuntimeValue> Executor::bindEntryArguments() {
  const bool hasMonads = std::ranges::any_of(graph_->getNodes(), [](const Node& node) {
    return node.isMonad() || getStructuralOpKind(node) == StructuralOpKind::Load;
  });
  for (const NodeId id : collectInputParameters(*graph_)) {
    const auto* buffer = (inputs_[id] = evaluateLeaf(id)).getIf<BufferPtr>();
    if (buffer == nullptr || !(*graph_)[id].isWeight) continue;
    (*buffer)->isWeight = true;
    weights_.emplace(id, *buffer);
    if (!hasMonads) initialWeights_[id] = makeSnapshot({*buffer});
  }
  std::vector<RuntimeValue> arguments;
  for (const NodeId id : (*graph_)[graph_->getEntry()].parameters) arguments.push_back(inputs_[id]);
  return arguments;
}

RuntimeValue Executor::evaluateLeaf(NodeId id) {
  const Node& leaf = (*graph_)[id];
  if (const auto binding = config_->bindings.find(id); binding != config_->bindings.end())
    return RuntimeValue::fromTensor(binding->second);
  if (leaf.isMonad()) return {RuntimeValue::Monad()};
  if (leaf.value) return RuntimeValue::fromConstant(*leaf.value);
  if (leaf.type && leaf.type->dtype.getName() == "Func") return {};  // A partition of a split graph only forwards it.
  if (graph_->getUsers(id).empty()) return RuntimeValue::makeUnknown();
  return kernelExecutor_.recordFailure(id, makeMessage("unsupported graph input: expected a tensor or a number"));
}

RuntimeValue Executor::getNodeValue(NodeId id) {
  if (!id) throw Error(makeMessage("an operand is unresolved in the dump"));
  const Node& node = (*graph_)[id];
  if (node.isConstant()) return evaluateLeaf(id);
  const bool isGraph = node.kind == Node::Kind::GraphValue;
  const auto isEnclosingSubgraph = [&](SubgraphId owner) {
    return isGraph ? plan_.subgraphPlans[node.owner].enclosingSubgraphs.contains(owner) : owner == node.owner;
  };
  FramePtr frame = stack_.back().frame;
  while (frame && !isEnclosingSubgraph(frame->graph)) frame = frame->enclosingFrame;
  if (isGraph) return {Closure{node.owner, frame}};
  if (!frame && inputs_.contains(id)) return inputs_[id];
  if (!frame) throw Error(makeMessage("operand %1 belongs to a subgraph that is not executing", node.getShortName()));
  return frame->slots[plan_.slotIndices[id]];
}

std::vector<RuntimeValue> Executor::takeOperandValues(const ExecutionPlan::Instruction& instruction) {
  const Node& call = (*graph_)[instruction.call];
  std::vector<RuntimeValue> values;
  for (const Operand& operand : call.operands) {
    if (operand.kind == Operand::Kind::Control) continue;
    const auto initial = initialWeights_.find(operand.node);
    values.push_back(initial != initialWeights_.end() && readsInitialWeights(call) ? initial->second
                                                                                   : getNodeValue(operand.node));
  }
  for (const NodeId released : instruction.releasedNodes) stack_.back().frame->slots[plan_.slotIndices[released]] = {};
  return values;
}

void Executor::pushFrame(const Closure& closure, const std::vector<RuntimeValue>& arguments) {
  const Subgraph& callee = (*graph_)[closure.graph];
  if (!callee.result) throw Error(makeMessage("subgraph %1 is incomplete in the file", callee.name));
  if (closure.boundArguments.size() + arguments.size() != callee.parameters.size())
    throw Error(makeMessage("call of %1: expected %2 arguments, got %3", callee.name, callee.parameters.size(),
                            closure.boundArguments.size() + arguments.size()));
  const ExecutionPlan::SubgraphPlan& subgraphPlan = plan_.subgraphPlans[closure.graph];
  const auto frame = std::make_shared<Frame>(
      Frame{closure.graph, closure.enclosingFrame, std::vector<RuntimeValue>(subgraphPlan.slotCount)});
  for (size_t i = 0; const NodeId parameter : callee.parameters) {
    frame->slots[plan_.slotIndices[parameter]] =
        i < closure.boundArguments.size() ? closure.boundArguments[i] : arguments[i - closure.boundArguments.size()];
    ++i;
  }
  if (subgraphPlan.isCaptured) capturedFrames_.push_back(frame);
  callCount_ += callee.isFusedKernel() ? 0 : 1;
  stack_.push_back({frame});
}

const ExecutionPlan::Instruction& Executor::getCurrentInstruction() const {
  return plan_.subgraphPlans[stack_.back().frame->graph].instructions[stack_.back().instructionIndex];
}

NodeId Executor::executeInstruction() {
  if (callCount_ > config_->callLimit)
    throw Error(makeMessage("call limit exceeded: the graph has made %1 calls and may contain an infinite loop",
                            config_->callLimit));
  const ExecutionPlan::Instruction& instruction = getCurrentInstruction();
  const Node& call = (*graph_)[instruction.call];
  const Intrinsic intrinsic = getIntrinsic(call);
  NodeId executedKernel;
  std::optional<RuntimeValue> value;
  try {
    std::vector<RuntimeValue> operands = takeOperandValues(instruction);
    value = evaluateForwardingOp(call, operands);
    if (intrinsic == Intrinsic::Call || intrinsic == Intrinsic::Partial) {
      value = applyCallee(call, std::move(operands));
    } else if (!value) {
      executedKernel = instruction.call;
      value = executeKernel(instruction.call, std::move(operands));
    }
  } catch (const Error& error) {
    value = kernelExecutor_.recordFailure(instruction.call, error.getDiagnostic().cause);
  }
  if (!value) return {};
  if (intrinsic == Intrinsic::Call) {
    // The callee did not run, and it might have updated any weight.
    for (const auto& [parameter, weight] : weights_) weight->isUnknown = true;
  }
  completeInstruction(*value);
  return executedKernel;
}

RuntimeValue Executor::executeKernel(NodeId node, std::vector<RuntimeValue> operands) {
  if (!config_->fusedBodies.contains(node)) return kernelExecutor_.executeNode(*graph_, node, std::move(operands));
  const Closure body = *operands.back().getIf<Closure>();
  operands.pop_back();
  const auto runBody = [&](const std::vector<RuntimeValue>& arguments) { return runFusedBody(body, arguments); };
  return kernelExecutor_.executeNode(*graph_, node, std::move(operands), runBody);
}

RuntimeValue Executor::runFusedBody(const Closure& body, const std::vector<RuntimeValue>& arguments) {
  pushFrame(body, arguments);
  const absl::Cleanup popFrame = [this] { stack_.pop_back(); };
  for (const ExecutionPlan::Instruction& instruction : plan_.subgraphPlans[body.graph].instructions) {
    std::vector<RuntimeValue> operands = takeOperandValues(instruction);
    std::optional<RuntimeValue> value = evaluateForwardingOp((*graph_)[instruction.call], operands);
    stack_.back().frame->slots[plan_.slotIndices[instruction.call]] =
        value ? std::move(*value) : kernelExecutor_.runFusedMember(*graph_, instruction.call, std::move(operands));
  }
  return getNodeValue((*graph_)[body.graph].result);
}

std::optional<RuntimeValue> Executor::applyCallee(const Node& call, std::vector<RuntimeValue> operands) {
  // In kernel graphs, the callee is an ordinary first operand.
  const size_t operandIndex = call.getCallee() ? operands.size() - 1 : 0;
  RuntimeValue callee = std::move(getOperandValue(operands, operandIndex));
  operands.erase(operands.begin() + static_cast<ptrdiff_t>(operandIndex));
  if (callee.isUnknown()) return callee;
  if (callee.getIf<Closure>() == nullptr) throw Error(makeMessage("the callee is not a graph"));
  Closure closure = *callee.getIf<Closure>();
  if (getIntrinsic(call) == Intrinsic::Call) {
    pushFrame(closure, operands);
    return std::nullopt;
  }
  std::ranges::copy(operands, std::back_inserter(closure.boundArguments));
  return RuntimeValue{std::move(closure)};
}

void Executor::completeInstruction(const RuntimeValue& value) {
  while (!stack_.empty()) {
    const ExecutionPlan::Instruction& instruction = getCurrentInstruction();
    const Node& call = (*graph_)[instruction.call];
    for (ExecutionObserver* observer : observers_) observer->runAfterNode(instruction.call, value);
    const bool isReturn = instruction.call == (*graph_)[call.owner].result;
    hasReachedStopNode_ = instruction.call == config_->stopAfterNode;
    if (hasReachedStopNode_ || (isReturn && stack_.size() == 1)) {
      const NodeId returnedNode = hasReachedStopNode_ || call.operands.empty() ? NodeId() : call.operands.front().node;
      result_.outputs = convertToHostDtypes(*graph_, value, returnedNode);
      stack_.clear();
    } else if (isReturn) {
      stack_.pop_back();
    } else {
      if (!std::ranges::contains(instruction.releasedNodes, instruction.call))
        stack_.back().frame->slots[plan_.slotIndices[instruction.call]] = value;
      ++stack_.back().instructionIndex;
      return;
    }
  }
}

}  // namespace passlens::sim
