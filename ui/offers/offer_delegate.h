#pragma once

#include "state/offer_model.h"

class QAbstractItemDelegate;

namespace muster {

/// Draws a mark before each status, and each cost's parts as a bar on one scale.
QAbstractItemDelegate* offerDelegate(const OfferModel& model, QObject* parent);

/// What that takes of a column's width.
int decorationWidth(FieldId column);

} // namespace muster
