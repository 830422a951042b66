// A lesson's sentences take their numbers from its runs: `{cost}`, `{cost vs first.cost}`, `[if cost < 100]`.
#pragma once

#include <QStringList>
#include <functional>

#include "ui/session/lessons/findings.hpp"

namespace heuriscope::ui {

/// From `cost` or `STEP.cost`. Null if it has not been measured.
using FindingOf = std::function<const Finding*(const std::string& name)>;

/// Such as `cost < 0.9 * greedy.cost`, or several of those with `and` between them.
class Condition {
public:
    /// One that always holds.
    Condition() = default;
    /// Throws InputError.
    explicit Condition(const QString& text);

    /// None while it needs a finding that is not there.
    [[nodiscard]] std::optional<bool> holds(const FindingOf& find) const;
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] const QString& text() const { return text_; }

private:
    struct Term {
        double factor = 1;
        std::string name;  ///< Empty for a plain number.
    };
    struct Comparison {
        Term left;
        QString relation;
        Term right;
    };

    static Term termOf(const QString& text);

    QString text_;
    std::vector<Comparison> comparisons_;
};

/// A paragraph, which may begin with `[if CONDITION]`.
struct Passage {
    QString text;
    Condition condition = {};

    /// Throws InputError.
    static Passage parse(const QString& written);

    /// With its numbers in place. None if one of them is not there.
    [[nodiscard]] std::optional<QString> filled(const FindingOf& find) const;
    /// Of all the findings that it and its condition use.
    [[nodiscard]] std::vector<std::string> names() const;
};

/// Those whose conditions hold and whose numbers are all there.
QStringList paragraphsOf(const std::vector<Passage>& passages, const FindingOf& find);

}  // namespace heuriscope::ui
