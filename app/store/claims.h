/* Which of the programs that share a data folder is dealing with a line. A claim is a lock on one byte of an empty
 * file, at the line's id, so it ends with its program, however that ends. For any thread; none of these waits. */
#ifndef APP_STORE_CLAIMS_H
#define APP_STORE_CLAIMS_H

#include <stdbool.h>
#include <stdint.h>

#define CLAIMS_FILE "tactus.lock"

/* For close(). Negative if there can be none, and then every line is this program's. */
int claims_open(const char *folder, bool makes);

/* The byte before the first line's stands for the folder. Every program that uses it shares that, and a restore has it
 * `alone`. False if another is in the way. */
bool claims_take_folder(int file, bool alone);

/* False if another program has it. */
bool claims_take(int file, int64_t id);
bool claims_is_free(int file, int64_t id);

void claims_release(int file, int64_t id);

#endif
