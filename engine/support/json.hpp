// JSON that keeps its keys in order, and refuses a number that does not fit the integer it is read into.
#pragma once

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

namespace heuriscope {

class UnfitNumber : public nlohmann::json::exception {
public:
    explicit UnfitNumber(const std::string& number)
        : nlohmann::json::exception(0, (number + " is not a whole number, or is out of range").c_str()) {}
};

template <class T, class = void>
struct CheckedSerializer : nlohmann::adl_serializer<T> {};

template <class T>
requires(std::is_integral_v<T> && !std::is_same_v<T, bool>) struct CheckedSerializer<T>
    : nlohmann::adl_serializer<T> {
    template <class AnyJson>
    // NOLINTNEXTLINE(readability-identifier-naming): the library fixes the name.
    static void from_json(const AnyJson& json, T& value) {
        if (!fits(json)) throw UnfitNumber(json.dump());
        nlohmann::from_json(json, value);
    }

    template <class AnyJson>
    static bool fits(const AnyJson& json) {
        if (json.is_number_unsigned()) return std::in_range<T>(json.template get_ref<const std::uint64_t&>());
        if (json.is_number_integer()) return std::in_range<T>(json.template get_ref<const std::int64_t&>());
        if (!json.is_number_float()) return true;  // The library names the wrong type.
        const double real = json.template get_ref<const double&>();
        return real == std::floor(real) && real >= static_cast<double>(std::numeric_limits<T>::min()) &&
               real < std::ldexp(1.0, std::numeric_limits<T>::digits);
    }
};

using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, double, std::allocator, CheckedSerializer>;

}  // namespace heuriscope
