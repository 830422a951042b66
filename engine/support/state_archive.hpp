#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/support/errors.hpp"

namespace heuriscope {

using Bytes = std::vector<std::uint8_t>;

static_assert(std::endian::native == std::endian::little, "run files hold numbers as memory does");

/// What was saved cannot have been saved by us. Whoever knows the file's name adds it.
class Damaged : public InputError {
public:
    explicit Damaged(const std::string& part) : InputError("it is damaged (" + part + " is wrong)") {}
};

template <class Number>
Bytes bytesOf(const std::vector<Number>& numbers) {
    static_assert(std::is_arithmetic_v<Number> || std::is_same_v<Number, std::byte>);
    const auto* first = reinterpret_cast<const std::uint8_t*>(numbers.data());
    return {first, first + numbers.size() * sizeof(Number)};
}

template <class Number>
std::vector<Number> numbersIn(std::span<const std::uint8_t> bytes) {
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    if (!numbers.empty())
        std::memcpy(static_cast<void*>(numbers.data()), bytes.data(), numbers.size() * sizeof(Number));
    return numbers;
}

/// Named arrays of numbers, in which state is saved. Run files keep these, so a name's meaning is for good.
struct StateArchive {
    std::map<std::string, Bytes> parts;

    [[nodiscard]] bool has(const std::string& name) const { return parts.contains(name); }

    template <class Number>
    void put(const std::string& name, const std::vector<Number>& numbers) {
        parts[name] = bytesOf(numbers);
    }
    void putInt(const std::string& name, std::int64_t number) { put(name, std::vector{number}); }

    /// All of another's parts, with names that begin with `prefix`.
    void nest(const std::string& prefix, StateArchive inner) {
        for (auto& [name, bytes] : inner.parts) parts[prefix + name] = std::move(bytes);
    }
    [[nodiscard]] StateArchive nested(const std::string& prefix) const {
        StateArchive inner;
        for (auto part = parts.lower_bound(prefix); part != parts.end() && part->first.starts_with(prefix);
             ++part)
            inner.parts[part->first.substr(prefix.size())] = part->second;
        return inner;
    }

    /// One field of each of the items.
    template <class Item, class Number>
    void put(const std::string& name, const std::vector<Item>& items, Number Item::*field) {
        std::vector<Number> numbers;
        numbers.reserve(items.size());
        for (const Item& item : items) numbers.push_back(item.*field);
        put(name, numbers);
    }

    // These throw Damaged if the part is missing, or has the wrong length.
    template <class Number>
    [[nodiscard]] std::vector<Number> get(const std::string& name) const {
        if (!has(name)) throw Damaged(name);
        return numbersIn<Number>(parts.at(name));
    }
    template <class Number>
    [[nodiscard]] std::vector<Number> get(const std::string& name, std::size_t count) const {
        if (has(name) && parts.at(name).size() != count * sizeof(Number)) throw Damaged(name);
        return get<Number>(name);
    }
    [[nodiscard]] std::int64_t getInt(const std::string& name, std::int64_t lowest = 0,
                                      std::int64_t highest = INT64_MAX) const {
        const std::int64_t number = get<std::int64_t>(name, 1).front();
        if (number < lowest || number > highest) throw Damaged(name);
        return number;
    }
    template <class Item, class Number>
    void fill(const std::string& name, std::vector<Item>& items, Number Item::*field) const {
        const auto numbers = get<Number>(name, items.size());
        for (std::size_t at = 0; at < items.size(); ++at) items[at].*field = numbers[at];
    }
};

}  // namespace heuriscope
