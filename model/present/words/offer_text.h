#pragma once

#include "engine/plan/plan.h"

namespace muster {

/// Some words, and lesser ones to follow in grey.
struct Phrase {
    std::string text;
    std::string aside;

    std::string whole() const { return aside.empty() || text.empty() ? text + aside : text + ' ' + aside; }
};

// Together, the next four tell any two offers apart.

/// "RTX 4090", "4 GPUs"; or "c6i.8xlarge", "32 vCPUs".
Phrase countedHardwareOf(const Plan& plan, Row row);
/// The same, with "8×80 GB" for a model that comes in several sizes.
Phrase hardwareOf(const Plan& plan, Row row);
/// "Vast.ai", "spot".
Phrase sellerOf(const Plan& plan, Row row);
/// "Poland"; "Texas, US"; or "us-east-1", "use1-az4". Empty where nothing tells.
Phrase placeOf(const Plan& plan, Row row);
/// The id, less what the place says.
std::string nameOf(const Plan& plan, Row row);

/// "Vast.ai spot · Poland".
std::string originOf(const Plan& plan, Row row);
/// Without the path of workflows that Nextflow puts before a task's own name.
std::string briefJobName(std::string_view name);
/// What a fleet that keeps its picks the same has in common with this offer: "Lambda us-east-1".
Phrase sharedValuesOf(const Plan& plan, Row row);
/// "InfiniBand"; empty where it is unknown.
std::string networkOf(const Plan& plan, Row row);
/// A text field's value as people say it: a provider's or a country's name for its code.
std::string spokenValue(FieldId id, std::string_view value);
/// "On demand only", "No rate".
std::string checkName(const Plan& plan, const Check& check);

/// "8x H100 SXM", or the type or id of an offer without GPUs.
std::string hardwareText(const Market& market, Row row);
/// The offer's values of the `same` fields: "aws us-east-1, H100 SXM, 8 GPUs".
std::string valuesText(const Plan& plan, Row row);

/// A change of cost with a true minus, beside the plan's total.
std::string differenceText(double change, const Plan& plan);

} // namespace muster
