#include "store/schema/schema.h"

const char boards_schema[] = "";
