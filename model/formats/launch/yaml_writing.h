#pragma once

#include "engine/base/text.h"

#include <yaml-cpp/yaml.h>

namespace muster {

/// Writes YAML documents in which every text is quoted, so none can read as a number or a flag.
class YamlWriter {
public:
    void startDocument()
    {
        if (m_out.size() > 0) m_out << YAML::BeginDoc;
        m_out << YAML::BeginMap;
    }
    void startMap(const char* key) { m_out << YAML::Key << key << YAML::Value << YAML::BeginMap; }
    void startItem() { m_out << YAML::BeginMap; }
    void endMap() { m_out << YAML::EndMap; }
    void startList(const char* key) { m_out << YAML::Key << key << YAML::Value << YAML::BeginSeq; }
    void endList() { m_out << YAML::EndSeq; }

    void text(const char* key, std::string_view value)
    {
        m_out << YAML::Key << key << YAML::Value << YAML::DoubleQuoted << std::string(value);
    }
    void number(const char* key, double value) { m_out << YAML::Key << key << YAML::Value << shortNumber(value); }
    void flag(const char* key, bool value) { m_out << YAML::Key << key << YAML::Value << value; }
    /// A list of one text; nothing where that is empty.
    void only(const char* key, std::string_view value)
    {
        if (!value.empty())
            m_out << YAML::Key << key << YAML::Value << YAML::Flow << YAML::BeginSeq << YAML::DoubleQuoted
                  << std::string(value) << YAML::EndSeq;
    }

    std::string finish() const { return std::string(m_out.c_str()) + "\n"; }

private:
    YAML::Emitter m_out;
};

} // namespace muster
