#pragma once

#include "formats/io/skipped_rows.h"
#include "formats/offers/catalog_clouds.h"
#include "formats/offers/catalog_row.h"

namespace muster {

/// The offers of a catalog's rows, corrected by the cloud's rules. Their ids are the same whoever published them.
Source catalogOffers(std::vector<CatalogRow> rows, Publisher publisher, const std::string& cloud, SkippedRows skipped,
                     LeftOut leftOut);

} // namespace muster
