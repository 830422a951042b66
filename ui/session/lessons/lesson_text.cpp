#include "ui/session/lessons/lesson_text.hpp"

#include <QRegularExpression>

#include "engine/support/text.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

/// A name, and perhaps `vs` or `/` and another. Other braces, as around a set, are plain text.
const QRegularExpression& placeholderPattern() {
    static const QRegularExpression pattern(R"(\{([a-z][a-z0-9.-]+)(?: (vs|/) ([a-z][a-z0-9.-]+))?\})");
    return pattern;
}

std::optional<QString> relationText(double one, const QString& relation, double other) {
    if (relation == "vs" && one == other) return "equal to";
    const double ratio = one / other;
    if (!std::isfinite(ratio)) return std::nullopt;
    if (relation == "/")
        return ratio < 10 ? QString::number(ratio, 'g', 2) : grouped(std::llround(std::min(ratio, 1e18)));
    const double percent = 100 * std::abs(ratio - 1);
    return QString::number(percent, 'f', percent < 0.1 ? 2 : (percent < 10 ? 1 : 0)) +
           (one < other ? "% below" : "% above");
}

}  // namespace

Condition::Condition(const QString& text) : text_(text.simplified()) {
    static const QRegularExpression pattern("^([^<=>]+)(<=|>=|<|>|=)([^<=>]+)$");
    for (const QString& part : text_.split(" and ")) {
        const QRegularExpressionMatch match = pattern.match(part);
        if (!match.hasMatch())
            throw InputError(inQuotes(part.toStdString()) + " is no comparison, such as cost < 0.9 * first");
        comparisons_.push_back({termOf(match.captured(1)), match.captured(2), termOf(match.captured(3))});
    }
}

Condition::Term Condition::termOf(const QString& text) {
    const std::string first = text.section('*', 0, 0).trimmed().toStdString();
    const std::string rest = text.section('*', 1).trimmed().toStdString();
    if (const auto number = parseReal(first)) return {*number, rest};
    if (text.contains('*') || first.empty())
        throw InputError(inQuotes(text.trimmed().toStdString()) +
                         " must be a number, a name, or NUMBER * NAME");
    return {1, first};
}

std::optional<bool> Condition::holds(const FindingOf& find) const {
    const auto valueOf = [&find](const Term& term) {
        if (term.name.empty()) return term.factor;
        const Finding* finding = find(term.name);
        return finding != nullptr ? term.factor * finding->value : std::nan("");
    };
    std::optional<bool> all = true;
    for (const auto& [left, relation, right] : comparisons_) {
        const double one = valueOf(left);
        const double other = valueOf(right);
        if (std::isnan(one) || std::isnan(other)) {
            all.reset();
        } else if (!relation.contains(one < other ? '<' : (one > other ? '>' : '='))) {
            return false;
        }
    }
    return all;
}

std::vector<std::string> Condition::names() const {
    std::vector<std::string> names;
    for (const Comparison& comparison : comparisons_)
        names.insert(names.end(), {comparison.left.name, comparison.right.name});
    std::erase(names, "");
    return names;
}

Passage Passage::parse(const QString& written) {
    const QString text = written.simplified();
    if (!text.startsWith("[if ")) return {text};
    if (!text.contains(']')) throw InputError("the condition after [if has no closing ]");
    return {text.section(']', 1).trimmed(), Condition(text.section(']', 0, 0).mid(4))};
}

std::optional<QString> Passage::filled(const FindingOf& find) const {
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : placeholderPattern().globalMatch(text)) {
        const Finding* one = find(match.captured(1).toStdString());
        const Finding* other = !match.captured(3).isEmpty() ? find(match.captured(3).toStdString()) : one;
        if (one == nullptr || other == nullptr) return std::nullopt;
        const auto value = !match.captured(3).isEmpty()
                               ? relationText(one->value, match.captured(2), other->value)
                               : one->text;
        if (!value) return std::nullopt;
        result += text.mid(done, match.capturedStart() - done) + *value;
        done = match.capturedEnd();
    }
    return result + text.mid(done);
}

std::vector<std::string> Passage::names() const {
    std::vector<std::string> names = condition.names();
    for (const QRegularExpressionMatch& match : placeholderPattern().globalMatch(text))
        names.insert(names.end(), {match.captured(1).toStdString(), match.captured(3).toStdString()});
    std::erase(names, "");
    return names;
}

QStringList paragraphsOf(const std::vector<Passage>& passages, const FindingOf& find) {
    QStringList paragraphs;
    for (const Passage& passage : passages) {
        const std::optional<QString> text = passage.filled(find);
        if (text && passage.condition.holds(find).value_or(false)) paragraphs << *text;
    }
    return paragraphs;
}

}  // namespace heuriscope::ui
