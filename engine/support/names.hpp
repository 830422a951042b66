// Enumerations that users spell out: one table gives both directions and the error message.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/errors.hpp"
#include "engine/support/text.hpp"

namespace heuriscope {

template <class Value>
struct Named {
    std::string_view name;
    Value value;
};

template <class Value, std::size_t N>
using NameTable = std::array<Named<Value>, N>;

template <class Value, std::size_t N>
std::string_view nameIn(const NameTable<Value, N>& table, Value value) {
    for (const auto& entry : table) {
        if (entry.value == value) return entry.name;
    }
    return {};
}

template <class Value, std::size_t N>
std::optional<Value> findIn(const NameTable<Value, N>& table, std::string_view name) {
    for (const auto& entry : table) {
        if (entry.name == name) return entry.value;
    }
    return std::nullopt;
}

template <class Value, std::size_t N>
std::vector<std::string> namesIn(const NameTable<Value, N>& table) {
    std::vector<std::string> names;
    for (const auto& entry : table) names.emplace_back(entry.name);
    return names;
}

/// "a, b, c" from any items that have a name.
template <class Items>
std::string listNames(const Items& items) {
    std::string list;
    for (const auto& item : items) list += (list.empty() ? "" : ", ") + std::string(item.name);
    return list;
}

template <class Value, std::size_t N>
Value requireIn(const NameTable<Value, N>& table, std::string_view name, const std::string& what) {
    if (const auto value = findIn(table, name)) return *value;
    throw InputError("unknown " + what + " " + inQuotes(name) + "; choose from " + listNames(table));
}

}  // namespace heuriscope
