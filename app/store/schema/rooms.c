#include "store/schema/schema.h"

const char rooms_schema[] = "";
