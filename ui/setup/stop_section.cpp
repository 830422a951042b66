#include "ui/setup/stop_section.hpp"

#include "ui/support/format.hpp"
#include "ui/widgets/fold.hpp"
#include "ui/widgets/parameter_form.hpp"

namespace heuriscope::ui {
namespace {

std::vector<Parameter> stopFields() {
    return {realParameter("time", "Seconds",
                          "Stop after searching this long. Pauses and waits for the pace do not count.",
                          0.001, 1e9),
            wholeParameter("iterations", "Iterations", "Stop after this many iterations.", 0, 9e15),
            wholeParameter("evaluations", "Evaluations",
                           "Stop at the iteration that reaches this many evaluations.", 1, 9e15),
            realParameter("target", "Target cost",
                          "Stop at this cost or lower. On a BBOB function, it is the error.", -1e300, 1e300),
            wholeParameter("stall", "Iterations with no gain",
                           "Stop after this many iterations in a row without a new best.", 1, 9e15)};
}

/// Calls `visit(name, rule)` for each of the rules.
template <class Rules, class Visit>
void forEachRule(Rules& stop, Visit visit) {
    visit("time", stop.seconds);
    visit("iterations", stop.iterations);
    visit("evaluations", stop.evaluations);
    visit("target", stop.target);
    visit("stall", stop.stall);
}

QString describeStop(const StopRules& stop) {
    QStringList limits;
    if (stop.seconds) limits << "after " + formatNumber(*stop.seconds) + " s";
    if (stop.iterations) limits << "after " + grouped(*stop.iterations) + " iterations";
    if (stop.evaluations) limits << "after " + grouped(*stop.evaluations) + " evaluations";
    if (stop.target) limits << "at the target";
    if (stop.stall) limits << "when it stalls";
    if (limits.size() > 2 || limits.join("").size() > 32)
        return QString("Stops at the first of %1 limits").arg(limits.size());
    return limits.isEmpty() ? "No stop rule is set" : "Stops " + limits.join(", or ");
}

}  // namespace

StopSection::StopSection(Setup& setup)
    : Section(QString()), form_(adopt(new ParameterForm(stopFields(), 2, "none"))) {
    setAccessibleName("Stop rules");
    QToolButton* fold = makeFold("stopRules", describeStop(setup.draft().stop), form_);
    fold->setToolTip("A run stops at the first of these limits that it reaches");
    column()->addWidget(fold);
    column()->addWidget(form_);
    connect(&setup, &Setup::changed, this, [this, fold, &setup] {
        fold->setText(describeStop(setup.draft().stop));
        if (!form_->isValid()) fold->setChecked(true);
    });
    bind(setup, Setup::Part::stop);
}

void StopSection::showValues(const ParameterValues& some) {
    form_->setSome(some);
}

void StopSection::present(const RunSpec& spec) {
    ParameterValues values;
    forEachRule(spec.stop, [&](const char* name, const auto& rule) {
        if (rule) values.set(name, *rule);
    });
    form_->setValues(values);
}

void StopSection::fill(RunSpec& spec) const {
    const ParameterValues values = form_->values();
    forEachRule(spec.stop, [&]<class T>(const char* name, std::optional<T>& rule) {
        rule = values.isAutomatic(name) ? std::nullopt : std::optional(values.get<T>(name));
    });
}

}  // namespace heuriscope::ui
