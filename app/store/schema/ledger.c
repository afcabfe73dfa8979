#include "store/schema/schema.h"

const char ledger_schema[] = "";
