/* Runs a command, and prints the peak resident size of its largest process. A script cannot measure this itself: a
 * child's peak starts at its parent's size. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const pid_t child = fork();
  if (child == 0) _exit(execv(argv[1], argv + 1));
  int status = 0;
  struct rusage usage;
  if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) return 1;
  printf("peak_bytes %ld\n", usage.ru_maxrss * 1024);
  return 0;
}
