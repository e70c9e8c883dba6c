// The built site, served on loopback from a sub-path, and a notepad on it for each test.

import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { preview } from "vite";
import { Course } from "./course";
import { Notepad } from "./notepad";

const SUB_PATH = "/games/clue/";

export interface Site {
  url: string;
  /** A copy of the build, which a test may change. */
  folder: string;
  stop(): Promise<void>;
}

async function serve(folder: string): Promise<Site> {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    base: SUB_PATH,
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
    logLevel: "error",
  });
  return { url: server.resolvedUrls?.local[0] ?? "", folder, stop: () => server.close() };
}

export const test = base.extend<{ site: Site; notepad: Notepad; course: Course }>({
  // Every test also fails on an uncaught error, a broken policy, or a request to another place.
  site: async ({ context }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "casefile-site-"));
    cpSync(join(import.meta.dirname, "../../dist"), folder, { recursive: true });
    const site = await serve(folder);
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (!request.url().startsWith(site.url)) faults.push(`a request for ${request.url()}`);
    });
    await use(site);
    await site.stop();
    rmSync(folder, { recursive: true });
    expect(faults).toEqual([]);
  },
  course: async ({ page, site }, use) => {
    await use(new Course(page, site.url));
  },
  notepad: async ({ page, site }, use) => {
    await use(new Notepad(page, site.url));
  },
});

export { expect };
