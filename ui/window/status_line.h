#pragma once

#include "state/live_sources.h"
#include "state/offer_view.h"

#include <QWidget>

namespace muster {

/// How many offers are shown, each source's age or fault, and Retry and Cancel.
QWidget* statusLine(Workspace& workspace, const OfferView& view, LiveSources& live);

/// A thin line that runs once work has lasted 150 ms.
QWidget* progressLine(const Workspace& workspace, const LiveSources& live);

} // namespace muster
