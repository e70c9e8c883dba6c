// All that the site keeps in a browser, taken out as JSON and put back.

import type { Page } from "@playwright/test";

interface ObjectStore {
  name: string;
  keyPath: string | string[] | null;
  /** A `File` in a value stands as an object with the one field `$file`. */
  records: { key: IDBValidKey; value: unknown }[];
}

export interface Storage {
  localStorage: Record<string, string>;
  databases: { name: string; version: number; stores: ObjectStore[] }[];
}

/** What a release left in a browser, and the fragments of the links that it made. */
export interface SiteSample extends Storage {
  links: Record<"game" | "sheet" | "workbench" | "proof" | "liars" | "solvers", string>;
}

export function dumpStorage(page: Page): Promise<Storage> {
  return page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const plain = async (value: unknown): Promise<unknown> => {
      if (value instanceof File) {
        const { name, type, lastModified } = value;
        const base64 = btoa(String.fromCharCode(...new Uint8Array(await value.arrayBuffer())));
        return { $file: { name, type, lastModified, base64 } };
      }
      if (Array.isArray(value)) return Promise.all(value.map(plain));
      if (value === null || typeof value !== "object") return value;
      if (value.constructor !== Object) throw new Error(`${value} has no form in JSON`);
      const fields = Object.entries(value).map(async ([key, field]) => [key, await plain(field)]);
      return Object.fromEntries(await Promise.all(fields));
    };

    const databases: Storage["databases"] = [];
    for (const { name = "" } of await indexedDB.databases()) {
      // The others are the service worker's cache, and hold nobody's work.
      if (!name.startsWith("casefile")) continue;
      const database = await done(indexedDB.open(name));
      const stores: ObjectStore[] = [];
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
        const records = keys.map(async (key, at) => ({ key, value: await plain(values[at]) }));
        stores.push({
          name: storeName,
          keyPath: store.keyPath,
          records: await Promise.all(records),
        });
      }
      databases.push({ name, version: database.version, stores });
      database.close();
    }
    return { localStorage: { ...localStorage }, databases };
  });
}

/** `page` must be at the site's origin, and the site must not have run there yet. */
export function restoreStorage(page: Page, storage: Storage): Promise<void> {
  return page.evaluate(async (json) => {
    const stored: Storage = JSON.parse(json, (_, value) => {
      if (!value?.$file) return value;
      const { name, base64, ...options } = value.$file;
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      return new File([bytes], name, options);
    });
    for (const [key, value] of Object.entries(stored.localStorage)) {
      localStorage.setItem(key, value);
    }
    for (const { name, version, stores } of stored.databases) {
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        for (const { name, keyPath, records } of stores) {
          const store = opening.result.createObjectStore(name, { keyPath });
          for (const { key, value } of records) store.put(value, keyPath ? undefined : key);
        }
      };
      await new Promise((resolve, reject) => {
        opening.onsuccess = resolve;
        opening.onerror = () => reject(opening.error);
      });
      opening.result.close();
    }
  }, JSON.stringify(storage));
}
