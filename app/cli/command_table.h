#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace muster::cli {

class Arguments;

enum ExitCode : std::uint8_t { Done = 0, NoFleet = 1, BadInput = 2, NoSource = 3, CheckFailed = 4 };

/// Options are listed, and taken by commands, in these groups. Every command takes `Output`.
enum class Group { Own, Offers, Policy, Output };

struct Option {
    enum Trait { Plain = 0, Repeats = 1, NamesInput = 2 };

    const char* name;
    /// Empty for a switch.
    std::string_view value;
    Group group;
    std::string_view help;
    int traits = Plain;

    bool repeats() const { return (traits & Repeats) != 0; }
    /// Its value is a file that no output may replace.
    bool namesInput() const { return (traits & NamesInput) != 0; }
};

struct Command {
    std::string_view name;
    std::string_view operands;
    std::string_view help;
    /// What follows the command's name.
    std::string_view example;
    ExitCode (*run)(const Arguments&);
    std::vector<Group> groups;
    /// The names of the further options that it takes, apart by spaces.
    std::string_view options;
    int fewestFiles = 0;
    int mostFiles = 0;

    bool takes(const Option& option) const;
};

// Parsing, the help, the completions and the manual page all follow these rows.
const std::vector<Command>& commands();
const std::vector<Option>& options();

/// Refuses an unknown name.
const Command& commandNamed(std::string_view name);

} // namespace muster::cli
