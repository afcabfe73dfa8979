#include "store/schema/schema.h"

const char history_schema[] = "";
