#include "engine/billing/interruptions.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace muster {

double Interruptions::interval() const
{
    const double ratio = checkpoint / (2 * life);
    if (ratio >= 1) return life;
    return std::sqrt(2 * checkpoint * life) * (1 + std::sqrt(ratio) / 3 + ratio / 9) - checkpoint;
}

double Interruptions::hoursFor(double work) const
{
    const double restarting = std::exp(restart / life);
    if (!hasCheckpoints) return life * restarting * std::expm1(work / life);
    if (checkpoint == 0) return work * restarting;
    const double step = std::min(interval(), work);
    return life * restarting * std::expm1((step + checkpoint) / life) * work / step;
}

std::span<const MeasuredLife> measuredLives()
{
    static constexpr std::array<MeasuredLife, 4> lives = {{
        {"AWS V100, in four zones", "April 2023", 1.4, 3.2, "SkyPilot's spot traces"},
        {"AWS V100 and T4 fleets", "published 2023", 1.6, 1.8, "Bamboo's traces"},
        {"Google Cloud V100 and A100 fleets", "December 2021", 3.6, 10.1, "Bamboo's traces"},
        {"Google Cloud CPU machines, by their age", "2019", 5.7, 88, "Sharma, Kadupitiya and Jadhao"},
    }};
    return lives;
}

} // namespace muster
