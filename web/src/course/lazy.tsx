// The course's pages are a script of their own, which is loaded when one is first opened.

import { useEffect, useState } from "preact/hooks";
import { Page, Problem } from "../parts/page";
import type { CoursePage } from "../route";

type Pages = typeof import("./pages");

export function LazyCourse({ page, query }: { page: CoursePage; query: string }) {
  const [pages, setPages] = useState<Pages | "failed">();
  useEffect(() => {
    import("./pages").then(setPages, () => setPages("failed"));
  }, []);
  if (pages === undefined) return <p class="loading">Loading…</p>;
  if (pages === "failed") {
    return (
      <Page title="Casefile">
        <Problem text="This page could not be loaded. Check your connection, and reload." />
      </Page>
    );
  }
  const Shown = pages.PAGES[page];
  return <Shown key={query} query={new URLSearchParams(query)} />;
}
