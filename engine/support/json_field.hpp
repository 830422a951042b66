// Reading JSON that others wrote. Every failure is an InputError that names the key and what was expected.
#pragma once

#include <optional>

#include "engine/support/errors.hpp"
#include "engine/support/json.hpp"

namespace heuriscope {

/// Errors begin with `file` and the line, unless `file` is empty.
Json parseJson(std::string_view text, std::string_view file = {});

/// One line by default. Bytes that are not UTF-8, as in some file names, are replaced instead of throwing.
std::string dumpJson(const Json& json, int indent = -1);

/// A value within a document, which must outlive it.
class JsonField {
public:
    JsonField(const Json& document) : document_(&document), value_(&document) {}

    [[nodiscard]] const Json& json() const { return *value_; }

    [[nodiscard]] JsonField at(std::string_view key) const;
    [[nodiscard]] JsonField at(std::size_t index) const;
    /// None where the key is missing or null.
    [[nodiscard]] std::optional<JsonField> find(std::string_view key) const;
    [[nodiscard]] std::vector<std::pair<std::string, JsonField>> members() const;
    [[nodiscard]] std::vector<JsonField> elements() const;
    /// Empty where the key is missing or null.
    [[nodiscard]] std::vector<JsonField> elementsAt(std::string_view key) const;

    /// As a bool, a number, a string, or a vector of them.
    template <class T>
    [[nodiscard]] T get() const {
        if constexpr (std::is_same_v<T, bool>) {
            if (!value_->is_boolean()) expected("true or false");
        } else if constexpr (std::is_integral_v<T>) {
            if (!value_->is_number()) expected("a whole number");
            if (!CheckedSerializer<T>::fits(*value_))
                expected("a whole number from " + std::to_string(std::numeric_limits<T>::min()) + " to " +
                         std::to_string(std::numeric_limits<T>::max()));
        } else if constexpr (std::is_floating_point_v<T>) {
            if (!value_->is_number()) expected("a number");
        } else if constexpr (std::is_same_v<T, std::string>) {
            if (!value_->is_string()) expected("text in quotes");
        } else {
            T list;
            for (const JsonField& element : elements()) list.push_back(element.get<typename T::value_type>());
            return list;
        }
        return value_->get<T>();
    }

    template <class T>
    requires std::is_arithmetic_v<T> || std::is_same_v<T, std::string>
    operator T() const { return get<T>(); }

    template <class T>
    [[nodiscard]] T value(std::string_view key, T fallback) const {
        const auto field = find(key);
        return field ? field->get<T>() : std::move(fallback);
    }
    [[nodiscard]] std::string value(std::string_view key, const char* fallback) const {
        return value(key, std::string(fallback));
    }

    /// Throws "KEY must be `what`, not VALUE".
    [[noreturn]] void expected(std::string_view what) const;
    /// As in `vary[0].name`. Empty for the whole document.
    [[nodiscard]] std::string path() const;

private:
    JsonField(const Json* document, const Json* value) : document_(document), value_(value) {}

    const Json* document_;
    const Json* value_;
};

/// None where the key is missing or null.
template <class T>
std::optional<T> optionalAt(const JsonField& object, std::string_view key) {
    const auto field = object.find(key);
    return field ? std::optional<T>(field->get<T>()) : std::nullopt;
}

}  // namespace heuriscope
