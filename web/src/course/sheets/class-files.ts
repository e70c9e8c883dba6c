// Taking in the files that a teacher drops.

import type { Outcome } from "../../engine/protocol";
import { MEGABYTE } from "../../storage/sizes";
import { problem } from "../engine";

const MOST_BYTES = 128 * MEGABYTE;
const NOT_ADDED = "These files were not added";

function isSameFile(one: File, other: File): boolean {
  return (
    one.name === other.name && one.size === other.size && one.lastModified === other.lastModified
  );
}

export function newAmong(known: File[], dropped: File[]): File[] {
  return dropped.filter((file) => !known.some((other) => isSameFile(file, other)));
}

/** A dropped file only points to the disk, where it may be moved or changed before the next visit. */
export async function copyNewFiles(known: File[], dropped: File[]): Promise<Outcome<File[]>> {
  const added = newAmong(known, dropped);
  const bytes = [...known, ...added].reduce((sum, file) => sum + file.size, 0);
  if (bytes > MOST_BYTES) {
    return problem(`${NOT_ADDED}: the limit for a class is ${MOST_BYTES / MEGABYTE} MB.`);
  }
  const copies: File[] = [];
  for (const file of added) {
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content) {
      return problem(
        `${NOT_ADDED}: ${file.name} cannot be read. If it is a folder, drop the files in it.`,
      );
    }
    copies.push(new File([content], file.name, { lastModified: file.lastModified }));
  }
  return { Ok: copies };
}
