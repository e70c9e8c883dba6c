// The class being marked. It is kept in the browser, so that a reload loses no ruling.

import type { DBSchema } from "idb";
import { useEffect, useState } from "preact/hooks";
import { databaseNamed } from "../../storage/database";
import type { Class } from "../engine/types";

export type Ruling = Class["rulings"][number];

/** It is stored whole, so that a ruling never meets other files than those it was made on. */
export interface StoredClass {
  /** The text of the sheet that the files answer. */
  sheet: string;
  files: File[];
  rulings: Ruling[];
}

export const NO_CLASS: StoredClass = { sheet: "", files: [], rulings: [] };

const KEY = "latest";

interface Schema extends DBSchema {
  classes: { key: typeof KEY; value: StoredClass };
}

const withDatabase = databaseNamed<Schema>("casefile-marking", (empty) =>
  empty.createObjectStore("classes"),
);

/** As `useStored`, but there is no value until it has been loaded. */
export function useStoredClass(): [StoredClass | undefined, (next: StoredClass) => void, boolean] {
  const [stored, setStored] = useState<StoredClass>();
  const [isUnsaved, setUnsaved] = useState(false);
  useEffect(() => {
    withDatabase((database) => database.get("classes", KEY))
      .catch(() => undefined)
      .then((found) => setStored(found ?? NO_CLASS));
  }, []);
  const store = (next: StoredClass) => {
    setStored(next);
    withDatabase((database) => database.put("classes", next, KEY)).then(
      () => setUnsaved(false),
      () => setUnsaved(true),
    );
  };
  return [stored, store, isUnsaved];
}
