// The browser's database, for what is too large for its simple storage or must be written whole.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

/**
 * Gives the function that works on the database `name`, which `create` sets up the first time. A
 * browser may close a connection at any time, so none is kept.
 */
export function databaseNamed<Schema extends DBSchema>(
  name: string,
  create: (empty: IDBPDatabase<Schema>) => void,
) {
  return async <T>(use: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> => {
    const database = await openDB<Schema>(name, 1, { upgrade: create });
    try {
      return await use(database);
    } finally {
      database.close();
    }
  };
}
