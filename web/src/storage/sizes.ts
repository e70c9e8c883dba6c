// How large a file may be.

export const MEGABYTE = 1024 * 1024;
/** Above a game with the most entries, or a sheet with the most questions, that the engines take. */
export const MOST_TEXT_BYTES = 8 * MEGABYTE;

export function overLimit(name: string, mostBytes: number): string {
  return `${name} is over the limit of ${mostBytes / MEGABYTE} MB, so it is not opened.`;
}
