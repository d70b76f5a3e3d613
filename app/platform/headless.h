// Initializes Qt without a display, for commands that render.
#pragma once

#include <memory>

#include <QGuiApplication>

namespace passlens {

/// Creates the offscreen `QGuiApplication` that fonts require. Returns null if an application object already exists.
std::unique_ptr<QGuiApplication> createHeadlessApplication();

}  // namespace passlens
