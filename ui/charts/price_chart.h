#pragma once

#include "state/offer_view.h"

#include <QWidget>

namespace muster {

/// One model's prices stacked by status, with the picks and a cut line that can be dragged.
QWidget* priceChart(Workspace& workspace, OfferView& view);

} // namespace muster
