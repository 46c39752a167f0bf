#pragma once

#include "engine/notices/notices.h"

namespace muster {

/// An edit that takes away a notice's cause. Unlike a `Remedy`, it has not been planned.
struct NoticeRemedy {
    /// A few words, for a button.
    std::string title;
    Policy policy;
};

/// Empty where no edit of the policy would help.
std::optional<NoticeRemedy> remedyFor(const Notice& notice, const Plan& plan);

} // namespace muster
