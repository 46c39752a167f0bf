#pragma once

#include <cstdint>

namespace muster {

/// The largest step of which all values added are multiples, down to a millionth.
class CommonStep {
public:
    void add(double value);
    /// 0 where there is none.
    double step() const { return m_exists ? static_cast<double>(m_millionths) / 1e6 : 0; }

private:
    std::int64_t m_millionths = 0;
    bool m_exists = true;
};

} // namespace muster
