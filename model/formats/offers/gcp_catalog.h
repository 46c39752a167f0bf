#pragma once

#include "formats/io/skipped_rows.h"
#include "formats/offers/catalog_row.h"

namespace muster {

/// GCP prices hosts and cards in separate rows. An N1 host is both of these.
bool isHostOrCards(const CatalogRow& row);
bool isSoldAlone(const CatalogRow& row);

/// Gives each card row every host of its zone that takes it.
std::vector<CatalogRow> joinHostsAndCards(std::vector<CatalogRow> rows, LeftOut& leftOut, SkippedRows& skipped);

} // namespace muster
