/* What the driver loads into a process when it starts. It only starts the agent. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((visibility("default"))) int InitializeInjection(void) {
  const char* path = getenv("ACU_AGENT_LIBRARY");
  if (path == NULL) return 1;
  void* agent = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  void (*start)(void) = agent == NULL ? NULL : (void (*)(void))dlsym(agent, "acu_agent_start");
  if (start == NULL) {
    fprintf(stderr, "acu: warning: this process runs unprofiled: %s\n", dlerror());
  } else {
    start();
  }
  return 1;
}
