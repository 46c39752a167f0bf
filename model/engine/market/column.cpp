#include "engine/market/column.h"

#include "engine/base/text.h"

namespace muster {

bool Column::isEmpty() const
{
    return std::ranges::none_of(numbers, isKnown) && std::ranges::all_of(codes, [](Code code) { return code == 0; });
}

std::string Column::exactText(Row row) const
{
    if (!field.isNumber()) return std::string(text(row));
    return has(row) ? exactNumber(number(row)) : std::string();
}

std::shared_ptr<const Dictionary> Column::emptyDictionary()
{
    static const auto empty = std::make_shared<const Dictionary>();
    return empty;
}

} // namespace muster
