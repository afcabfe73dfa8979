#include "store/schema/schema.h"

const char vault_schema[] = "";
