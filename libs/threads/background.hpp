#pragma once

#include <csignal>
#include <thread>
#include <utility>

namespace acu {

// A thread that lasts as long as the process, and takes none of the program's signals.
template <class Work>
void start_in_background(Work work) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread(std::move(work)).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace acu
