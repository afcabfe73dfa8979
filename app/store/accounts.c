#include "store/accounts.h"

const char *const account_role_names[ROLE_OWNER + 1] = {"stranger", "guest", "member", "admin", "owner"};
