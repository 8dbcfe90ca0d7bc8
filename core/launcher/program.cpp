#include "launcher/program.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "launcher/setup.hpp"

namespace acu {
namespace {

constexpr int kEndingSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr int kOtherSignals[] = {SIGUSR1, SIGUSR2, SIGALRM, SIGCHLD};

// 0 if it can be run.
int obstacle(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return errno;
  if (S_ISDIR(status.st_mode)) return EISDIR;
  return access(path.c_str(), X_OK) == 0 ? 0 : errno;
}

std::string explain(const std::string& program, int error_number) {
  if (error_number != ENOENT) return std::strerror(error_number);
  if (program.find('/') != std::string::npos) {
    return access(program.c_str(), F_OK) == 0 ? "its interpreter is missing" : "there is no such file";
  }
  return access(program.c_str(), F_OK) == 0 ? "it is not on PATH; for the one in this folder, write ./" + program
                                            : "it is not on PATH";
}

std::vector<char*> pointers(const std::vector<std::string>& texts) {
  std::vector<char*> result;
  result.reserve(texts.size() + 1);
  for (const std::string& text : texts) result.push_back(const_cast<char*>(text.c_str()));
  result.push_back(nullptr);
  return result;
}

std::vector<std::string> whole_environment(const Environment& changes) {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains(std::string(*entry, std::strcspn(*entry, "=")))) variables.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) variables.push_back(name + "=" + value);
  return variables;
}

}  // namespace

StartError::StartError(const std::string& program, int error_number)
    : Error(fmt::format("cannot run '{}': {}", program, explain(program, error_number))),
      status(error_number == ENOENT ? kNotFound : kCannotRun) {}

std::string locate_program(const std::string& name) {
  if (name.empty() || name.find('/') != std::string::npos) {
    if (const int error_number = obstacle(name)) throw StartError(name, error_number);
    return name;
  }
  const char* search_path = std::getenv("PATH");
  std::istringstream folders(std::string(search_path == nullptr ? "/usr/bin:/bin" : search_path) + ":");
  int error_number = ENOENT;
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string path = (folder.empty() ? "." : folder) + "/" + name;
    const int found = obstacle(path);
    if (found == 0) return path;
    if (found == EACCES && access(path.c_str(), F_OK) == 0) error_number = found;
  }
  throw StartError(name, error_number);
}

Program::Program(const std::string& path, const std::vector<std::string>& command, const Environment& environment,
                 bool awaits_children)
    : awaits_children_(awaits_children) {
  const std::vector<std::string> variables = whole_environment(environment);
  const std::vector<char*> variable_pointers = pointers(variables);
  const std::vector<char*> arguments = pointers(command);

  sigset_t handled;
  sigemptyset(&handled);
  for (const int number : kEndingSignals) sigaddset(&handled, number);
  for (const int number : kOtherSignals) sigaddset(&handled, number);
  signals_ = Descriptor(signalfd(-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK));
  // A closed pipe or a file size limit must fail one exporter, and not end the run.
  sigaddset(&handled, SIGPIPE);
  sigaddset(&handled, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &handled, &inherited_mask_);
  const auto inherited_child_handler = std::signal(SIGCHLD, SIG_DFL);
  if (awaits_children) prctl(PR_SET_CHILD_SUBREAPER, 1);

  int ends[2];
  if (!signals_ || pipe2(ends, O_CLOEXEC) != 0) throw StartError(command.front(), errno);
  const Descriptor failure_reader(ends[0]);
  Descriptor failure_writer(ends[1]);
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ < 0) throw StartError(command.front(), errno);
  if (pid_ == 0) {
    // SIGKILL is the one signal that acu cannot pass on itself.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(kCannotRun);
    std::signal(SIGCHLD, inherited_child_handler);
    sigprocmask(SIG_SETMASK, &inherited_mask_, nullptr);
    execvpe(path.c_str(), arguments.data(), variable_pointers.data());
    const int error_number = errno;
    _exit(write(failure_writer.get(), &error_number, sizeof error_number) < 0 ? kAcuFailed : kCannotRun);
  }

  failure_writer = Descriptor();
  if (int error_number = 0; TEMP_FAILURE_RETRY(read(failure_reader.get(), &error_number, sizeof error_number)) > 0) {
    waitpid(pid_, nullptr, 0);
    throw StartError(command.front(), error_number);
  }
}

Program::~Program() {
  // A signal that comes too late for the program must not cost its results.
  handle_signals();
  sigprocmask(SIG_SETMASK, &inherited_mask_, nullptr);
}

void Program::handle_signals() {
  for (signalfd_siginfo signal{}; read(signals_.get(), &signal, sizeof signal) > 0;) {
    const auto number = static_cast<int>(signal.ssi_signo);
    reap();
    if (number == SIGCHLD) continue;
    const bool ending = std::ranges::count(kEndingSignals, number) > 0;
    if (ending) interruption_ = number;
    // A terminal sends its keys' signals to the program as well.
    const bool already_delivered = signal.ssi_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT);
    if (!ending_) {
      if (!already_delivered) ::kill(pid_, number);
    } else if (ending) {
      if (!already_delivered) signal_orphans(number);
      awaits_children_ = false;
    }
  }
}

void Program::kill() {
  if (!ending_) ::kill(pid_, SIGKILL);
  signal_orphans(SIGKILL);
}

void Program::signal_orphans(int number) const {
  std::ifstream children(fmt::format("/proc/self/task/{}/children", getpid()));
  for (pid_t child = 0; children >> child;) ::kill(child, number);
}

void Program::reap() {
  int status = 0;
  pid_t ended = 0;
  while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
    if (ended != pid_) continue;
    ending_ =
        WIFSIGNALED(status) ? Ending{kSignalBase + WTERMSIG(status), WTERMSIG(status)} : Ending{WEXITSTATUS(status)};
  }
  has_children_ = ended == 0;
}

}  // namespace acu
