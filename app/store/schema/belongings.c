#include "store/schema/schema.h"

const char belongings_schema[] = "";
