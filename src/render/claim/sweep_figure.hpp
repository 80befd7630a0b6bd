#pragma once

#include "render/claim/claim_figures.hpp"
#include "render/claim/traces.hpp"

namespace assay::render {

/// A metric against the layer, the step or a swept setting; for an exponent, with its fit and the claimed law.
ClaimFigure sweep_figure(Traces traces);

}  // namespace assay::render
