#include "store/schema/schema.h"

const char accounts_schema[] = "";
