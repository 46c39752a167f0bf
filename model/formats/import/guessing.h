#pragma once

#include "formats/import/raw_table.h"

namespace muster {

/// Whether it has `id` and `price` just as Muster writes them, and so keeps Muster's defaults.
bool hasOwnHeadings(const RawTable& table);

/// What the headings and cells show. Whatever they leave in doubt stays open, to be asked.
Mapping guessMapping(const RawTable& table, ImportKind kind);

/// Machines for a sheet that was opened as offers but has no sign of a price; otherwise as it was opened.
ImportKind likeliestKind(const RawTable& table, ImportKind opened);

/// For offers that name none, from a name such as nordhost-quote.xlsx. Empty where that has only words like "prices".
std::string guessProvider(const Mapping& mapping, std::string_view fileName);

/// What the price column's cells, and then its heading, say. Needs the columns in the table's order.
PriceTerms statedTerms(const RawTable& table, const Mapping& mapping);

/// With its columns in the table's order, any others ignored, and what the prices' cells say in place of its own.
Mapping fittedTo(const RawTable& table, Mapping mapping);

} // namespace muster
