#include "engine/base/sorting.h"

namespace muster {

void sortByKey(std::vector<KeyedRow>& items)
{
    std::ranges::stable_sort(items, {}, &KeyedRow::key);
}

double median(std::vector<double>& values)
{
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return values.size() % 2 == 1 ? *middle : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

} // namespace muster
