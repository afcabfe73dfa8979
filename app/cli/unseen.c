#include "cli/unseen.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static int terminal;
static struct termios usual;

static void leave_terminal(int number)
{
    tcsetattr(terminal, TCSANOW, &usual);
    signal(number, SIG_DFL);
    raise(number);
}

bool unseen_ask(const char *prompt, char *line, size_t size)
{
    terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal < 0)
        return false;
    tcgetattr(terminal, &usual);
    struct termios quiet = usual;
    quiet.c_lflag = (quiet.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    void (*interrupted)(int) = signal(SIGINT, leave_terminal), (*ended)(int) = signal(SIGTERM, leave_terminal);
    tcsetattr(terminal, TCSANOW, &quiet);
    ssize_t got = write(terminal, prompt, strlen(prompt)) < 0 ? 0 : read(terminal, line, size - 1);
    line[got < 0 ? 0 : got] = '\0';
    line[strcspn(line, "\r\n")] = '\0';
    tcsetattr(terminal, TCSAFLUSH, &usual); /* the rest of a line that was too long must not reach the shell */
    signal(SIGINT, interrupted);
    signal(SIGTERM, ended);
    close(terminal);
    return true;
}
