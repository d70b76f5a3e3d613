// All code that the signal handler reaches is async-signal-safe: it takes no lock and allocates no memory.
#include "core/support/exit_cleanup.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

namespace passlens {

struct ExitCleanup::Target {
  std::string path;
  std::string renamedPath;
  pid_t processId;  ///< A forked child must not remove the directories of its parent.
};

#ifdef __linux__
namespace {

/// A node of an append-only list, which the signal handler can traverse at any time. Empty nodes are reused.
struct Registration {
  std::atomic<const ExitCleanup::Target*> target;
  Registration* next = nullptr;
};

constexpr std::array kSignals{SIGHUP, SIGINT, SIGPIPE, SIGTERM};

std::atomic<Registration*> firstRegistration;
std::atomic<bool> isTerminating;

void removeTree(int parentDescriptor, const char* name) {
  if (unlinkat(parentDescriptor, name, 0) == 0) return;
  // An entry that another thread was creating can appear after the first attempt has read the directory.
  constexpr int kMaxAttemptCount = 3;
  for (int attempt = 0; attempt < kMaxAttemptCount; ++attempt) {
    const int descriptor = openat(parentDescriptor, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0) return;
    alignas(dirent64) std::array<char, 1024> buffer{};
    for (ssize_t size = 0; (size = getdents64(descriptor, buffer.data(), buffer.size())) > 0;) {
      for (ssize_t offset = 0; offset < size;) {
        const auto* entry = reinterpret_cast<const dirent64*>(buffer.data() + offset);
        offset += entry->d_reclen;
        const std::string_view childName = entry->d_name;
        if (childName != "." && childName != "..") removeTree(descriptor, entry->d_name);
      }
    }
    close(descriptor);
    if (unlinkat(parentDescriptor, name, AT_REMOVEDIR) == 0 || errno != ENOTEMPTY) return;
  }
}

void removeRegisteredDirectories() {
  for (const Registration* node = firstRegistration; node != nullptr; node = node->next) {
    const ExitCleanup::Target* target = node->target;
    if (target == nullptr || target->processId != getpid()) continue;
    // After the rename, a thread that is still extracting cannot create more files in the directory.
    const bool isRenamed = std::rename(target->path.c_str(), target->renamedPath.c_str()) == 0;
    removeTree(AT_FDCWD, (isRenamed ? target->renamedPath : target->path).c_str());
  }
}

[[noreturn]] void waitForTermination() {
  while (true) pause();
}

void handleSignal(int signalNumber) {
  if (isTerminating.exchange(true)) waitForTermination();
  removeRegisteredDirectories();
  std::ignore = std::signal(signalNumber, SIG_DFL);
  std::ignore = std::raise(signalNumber);
  // Unblocking only this signal keeps another pending one from entering the handler first.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, signalNumber);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  _exit(128 + signalNumber);  // Process 1 of a container is not terminated by the default action.
}

void handleExit() {
  if (isTerminating) waitForTermination();
  removeRegisteredDirectories();
}

void installHandlers() {
  struct sigaction action{};
  action.sa_handler = handleSignal;
  sigfillset(&action.sa_mask);
  for (const int signalNumber : kSignals) {
    struct sigaction previous{};
    sigaction(signalNumber, nullptr, &previous);
    if (previous.sa_handler == SIG_DFL) sigaction(signalNumber, &action, nullptr);
  }
  std::ignore = std::atexit(handleExit);
}

/// Returns false if no node contains `oldTarget`.
bool replaceTarget(const ExitCleanup::Target* oldTarget, const ExitCleanup::Target* newTarget) {
  for (Registration* node = firstRegistration; node != nullptr; node = node->next) {
    if (const ExitCleanup::Target* expected = oldTarget; node->target.compare_exchange_strong(expected, newTarget))
      return true;
  }
  return false;
}

}  // namespace

ExitCleanup::ExitCleanup(const std::filesystem::path& directory)
    : target_(std::make_unique<const Target>(directory.string(), directory.string() + "-removed", getpid())) {
  static std::once_flag installed;
  std::call_once(installed, installHandlers);
  if (replaceTarget(nullptr, target_.get())) return;
  auto* node = new Registration{target_.get(), firstRegistration};
  while (!firstRegistration.compare_exchange_weak(node->next, node)) {
  }
}

ExitCleanup::~ExitCleanup() {
  replaceTarget(target_.get(), nullptr);
  // The handler may be reading `target_` on another thread.
  if (isTerminating) waitForTermination();
}

#else
ExitCleanup::ExitCleanup(const std::filesystem::path& /*directory*/) {}
ExitCleanup::~ExitCleanup() = default;
#endif

}  // namespace passlens
