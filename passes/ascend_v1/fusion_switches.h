// The options and constraints that enable or disable the Ascend fusion passes.
#pragma once

#include "core/rewrite/constraints.h"
#include "passes/framework/pass_options.h"

namespace passlens {

std::vector<PassOptionSpec> makeBufferFusionOptionSpecs();

Constraint requireIrFusionEnabled(const PassOptions& options);
Constraint requireStaticGraph();
Constraint requireNonEmptyGraph();
/// Returns the option `opt_module.fe`, the vendor's list of enabled passes. It applies to IR fusions as well as to
/// buffer fusions.
PassOptionSpec makeLicenseOptionSpec();
/// Requires that the option `opt_module.fe` contains `ALL` or `licenseCode`.
Constraint requireLicensed(int licenseCode, const PassOptions& options);

/// Requires that `licenseCode`, the pass's number, is in the vendor's list of licensed passes. Unless a release before
/// 2.0 is replayed, also requires that neither `MS_DEV_ASCEND_FUSION_SWITCH` nor `separate_cores` disables buffer
/// fusion.
Constraint requireFusionSwitchEnabled(int licenseCode, const PassOptions& options);

}  // namespace passlens
