#pragma once

#include "state/offer_view.h"

#include <QWidget>

namespace muster {

/// All models side by side on a log axis, each with its tail and picks.
QWidget* modelChart(OfferView& view);

/// Price against any field.
QWidget* tradeOffChart(OfferView& view);

} // namespace muster
