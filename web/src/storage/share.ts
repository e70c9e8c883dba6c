// A saved game or a sheet in a link: gzip, then base64url. Gzip's checksum shows a link that was damaged.

import { Refusal } from "../engine";
import { MOST_TEXT_BYTES, overLimit } from "./sizes";

export const LINK_NAME = "The game in this link";

export async function pack(saved: string): Promise<string> {
  const zipped = new Blob([saved]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unzip(packed: string, name: string): Promise<Blob> {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const zipped = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  const reader = zipped.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  // A short link can unpack to gigabytes, so the size is checked as it grows.
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_TEXT_BYTES) throw new Refusal(overLimit(name, MOST_TEXT_BYTES));
    chunks.push(read.value);
  }
  return new Blob(chunks);
}

export async function unpack(packed: string, name = LINK_NAME): Promise<Blob> {
  try {
    return await unzip(packed, name);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("This link is damaged or cut short. Ask for it again, or for the file.");
  }
}
