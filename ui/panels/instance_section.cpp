#include "ui/panels/instance_section.hpp"

#include <QPainter>
#include <algorithm>

#include "engine/io/instance_loader.hpp"
#include "ui/models/format.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/theme/theme.hpp"
#include "ui/views/map_camera.hpp"

namespace heuriscope::ui {

class Thumbnail final : public QWidget {
public:
    Thumbnail() { setFixedSize(68, 62); }

    void setPoints(const std::vector<Point>& points) {
        constexpr std::size_t kMostDots = 2500;
        const MapCamera camera(points);
        dots_.clear();
        for (std::size_t city = 0; city < points.size(); city += 1 + points.size() / kMostDots) {
            dots_ << camera.toPixel(points[city], QRectF(rect()).adjusted(6, 6, -6, -6));
        }
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme().border);
        painter.setBrush(theme().field);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        const double width = std::clamp(24 / std::sqrt(static_cast<double>(dots_.size()) + 1), 0.8, 3.0);
        painter.setPen(QPen(theme().accent, width, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoints(dots_);
    }

private:
    QPolygonF dots_;
};

namespace {

QString describeReference(const Scene& scene) {
    if (scene.reference)
        return (scene.reference->optimal ? "Optimum " : "Best known ") + grouped(scene.reference->value);
    for (const Reference& other : scene.loaded->references) {
        if (other.objective != scene.problem.objective()) continue;
        const bool isFileRule = other.rounding == scene.problem.instance().rounding;
        return "The published value needs rounding: " +
               (isFileRule ? "file" : toQString(nameIn(kRoundingNames, other.rounding)));
    }
    return "No published value";
}

}  // namespace

InstanceSection::InstanceSection()
    : Section("Instance"),
      picker_(makeComboBox("instance", "Instance")),
      thumbnail_(new Thumbnail),
      size_(makeWrappingLabel("title")),
      reference_(makeWrappingLabel("note")),
      objective_(makeComboBox("objective", "Objective")),
      rounding_(makeComboBox("rounding", "Rounding of distances")) {
    for (const Instance& instance : bundledInstances()) {
        picker_->addItem(toQString(instance.name), toQString(instance.name));
        picker_->setItemData(picker_->count() - 1, toQString(instance.comment), Qt::ToolTipRole);
    }
    picker_->setPlaceholderText("Pick an instance");
    for (const auto& objective : kObjectiveNames)
        objective_->addItem(objectiveTitle(objective.value), toQString(objective.name));
    objective_->setToolTip(
        "<p><b>TSP</b>: the length of the round trip.</p><p><b>MLP path</b>: the sum of the times at "
        "which the customers are reached.</p><p><b>MLP tour</b> adds the return to the depot.</p>");
    for (const auto& rounding : kRoundingChoices) rounding_->addItem(toQString(rounding.name));
    rounding_->setToolTip(
        "<p>How distances become whole numbers. <b>file</b> is the rule that the file names.</p>");
    reference_->setObjectName("reference");

    auto* facts = new QVBoxLayout;
    facts->setSpacing(2);
    facts->addStretch();
    facts->addWidget(size_);
    facts->addWidget(reference_);
    facts->addStretch();
    auto* summary = new QHBoxLayout;
    summary->setSpacing(10);
    summary->addWidget(thumbnail_);
    summary->addLayout(facts, 1);
    auto* choices = new QHBoxLayout;
    choices->addLayout(captioned("Objective", objective_), 1);
    choices->addLayout(captioned("Rounding", rounding_), 1);
    column()->addWidget(picker_);
    column()->addLayout(summary);
    column()->addLayout(choices);
    selectLoaded();

    connect(picker_, &QComboBox::activated, this, [this](int index) {
        selectLoaded();
        Q_EMIT picked(picker_->itemData(index).toString());
    });
    for (QComboBox* box : {objective_, rounding_})
        connect(box, &QComboBox::currentIndexChanged, this, &InstanceSection::describe);
}

void InstanceSection::present(const RunSpec& spec) {
    const Objective usual = loaded_ ? loaded_->instance->usualObjective : Objective::tsp;
    objective_->setCurrentIndex(
        objective_->findData(toQString(nameIn(kObjectiveNames, spec.objective.value_or(usual)))));
    rounding_->setCurrentText(toQString(nameIn(kRoundingChoices, spec.rounding)));
}

void InstanceSection::fill(RunSpec& spec) const {
    spec.instance = loaded_ ? loaded_->source : std::string();
    spec.objective = kObjectiveNames.at(objective_->currentIndex()).value;
    spec.rounding = kRoundingChoices.at(rounding_->currentIndex()).value;
}

void InstanceSection::setLoaded(std::shared_ptr<const LoadedInstance> loaded) {
    loaded_ = std::move(loaded);
    const QString source = toQString(loaded_->source);
    if (picker_->findData(source) < 0) picker_->insertItem(0, toQString(loaded_->instance->name), source);
    selectLoaded();
    thumbnail_->setPoints(loaded_->layout.points);
    const int cities = loaded_->instance->size;
    size_->setText(grouped(cities) + (cities == 1 ? " city" : " cities") +
                   (loaded_->symmetric ? "" : ", asymmetric"));
    const QString about = (source + "\n" + toQString(loaded_->instance->comment)).trimmed().toHtmlEscaped();
    for (QWidget* widget : std::array<QWidget*, 2>{thumbnail_, size_})
        widget->setToolTip("<p style='white-space:pre-wrap'>" + about + "</p>");
    describe();
}

void InstanceSection::selectLoaded() {
    picker_->setCurrentIndex(loaded_ ? picker_->findData(toQString(loaded_->source)) : -1);
}

void InstanceSection::describe() {
    if (!loaded_) return;
    RunSpec spec;
    fill(spec);
    try {
        const auto scene = makeScene(spec, loaded_);
        reference_->setText(describeReference(*scene));
        reference_->setToolTip(scene->reference ? "Source: " + toQString(scene->reference->source)
                                                : QString());
    } catch (const InputError&) {
        reference_->setText("Distances are too long for this objective");
    }
    Q_EMIT edited();
}

}  // namespace heuriscope::ui
