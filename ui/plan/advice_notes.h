#pragma once

class QWidget;

namespace muster {

class Workspace;

/// Which launchers can rent the fleet. Where none can, a link plans the best fleet that one can.
QWidget* launchAdvice(Workspace& workspace);

/// What reserved or purchased machines would save, with a link that allows them.
QWidget* commitmentAdvice(Workspace& workspace);

} // namespace muster
