// The course's pages are a script of their own, which is loaded when one is first opened.

import { useEffect, useMemo, useState } from "preact/hooks";
import { Page, Problem } from "../parts/page";
import type { Route } from "../route";

type Pages = typeof import("./pages");

export function LazyCourse({ route }: { route: Extract<Route, { screen: "course" }> }) {
  // A page rewrites its address as it goes, so a visit to an equal address must still open it afresh.
  const visit = useMemo(() => ({}), [route]);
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
  const Shown = pages.PAGES[route.page];
  return <Shown key={visit} query={new URLSearchParams(route.query)} />;
}
