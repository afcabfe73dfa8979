/* Steps of migrations.c that have a file of their own. */
#ifndef APP_STORE_SCHEMA_SCHEMA_H
#define APP_STORE_SCHEMA_SCHEMA_H

extern const char accounts_schema[], rooms_schema[], vault_schema[], history_schema[], belongings_schema[],
    boards_schema[], ledger_schema[];

#endif
