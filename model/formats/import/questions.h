#pragma once

#include "formats/import/conversion.h"

namespace muster {

struct LikelyAnswer {
    std::string label;
    /// The mapping with this answer in it.
    Mapping mapping;
};

/// Something that only the user can say.
struct Question {
    std::string text;
    /// The likely ones, which need not be all.
    std::vector<LikelyAnswer> answers;
    /// What to write in a mapping file.
    std::string inFile;
    /// That it is about.
    std::optional<std::size_t> column;
};

/// Nothing is imported while there are any.
std::vector<Question> openQuestions(const RawTable& table, const Mapping& mapping, const Conversion& conversion);

/// For `Conversion::openPeriod`. A mapping file may leave it open, and a plan then warns of it.
Question aboutLeastTerm(const Mapping& mapping, PricePeriod period);

/// `Mapping::assign`, after which another price column brings its own terms.
Mapping withTarget(const RawTable& table, Mapping mapping, std::size_t column, std::string_view target);

} // namespace muster
