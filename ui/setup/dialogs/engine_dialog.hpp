#pragma once

#include <stop_token>

#include "engine/distributed/remote_hosts.hpp"
#include "ui/widgets/form_dialog.hpp"

class QLabel;
class QLineEdit;

namespace heuriscope::ui {

/// Adds another computer as an engine, once it has answered. It can also forget those that are known.
class EngineDialog : public FormDialog {
public:
    explicit EngineDialog(QWidget* parent);
    ~EngineDialog() override { cancel_.request_stop(); }

    /// Connects in the background, and closes only if that works.
    void accept() override;
    /// After that.
    [[nodiscard]] const RemoteHost& added() const { return added_; }

private:
    QLineEdit* addField(const QString& id, const QString& caption, const QString& example);
    void addKnown();
    [[nodiscard]] RemoteHost typed() const;
    void report(const QString& problem);

    QLineEdit* address_ = nullptr;
    QLineEdit* program_ = nullptr;
    QLineEdit* prefix_ = nullptr;
    QLineEdit* name_ = nullptr;
    QLabel* problem_;
    RemoteHost added_;
    std::stop_source cancel_;
};

}  // namespace heuriscope::ui
