/* A line of progress on standard error, which errors and warnings wipe before they print. */
#ifndef APP_CLI_REPORT_H
#define APP_CLI_REPORT_H

/* Use it only on a terminal. */
__attribute__((format(printf, 1, 2))) void report_progress(const char *format, ...);
void report_wipe_progress(void);

#endif
