/* Runs a command with its output going nowhere, and prints its seconds, its peak memory in
 * kilobytes and its wait status. A child's peak is never below its parent's size, so the parent
 * must be small. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double
now (void)
{
  struct timespec time;

  clock_gettime (CLOCK_MONOTONIC, &time);
  return (double) time.tv_sec + (double) time.tv_nsec / 1e9;
}

int
main (int argc, char **argv)
{
  double start = now ();
  pid_t child = fork ();
  struct rusage usage;
  int status;

  if (child == 0) {
    dup2 (open ("/dev/null", O_WRONLY), STDOUT_FILENO);
    execvp (argv[1], argv + 1);
    _exit (127);
  }
  if (wait4 (child, &status, 0, &usage) < 0)
    return 1;
  printf ("%f %ld %d\n", now () - start, usage.ru_maxrss, status);
  return 0;
}
