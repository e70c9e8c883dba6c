// Which screen is on show. It is all in the fragment, so the site works from any path of any host.

import { useEffect, useState } from "preact/hooks";
import type { GameId } from "./storage/games";

export const COURSE_PAGES = [
  "workbench",
  "proofs",
  "teach",
  "sheet",
  "liars",
  "coins",
  "solvers",
  "cnf",
] as const;
export type CoursePage = (typeof COURSE_PAGES)[number];

export type Route =
  | { screen: "course"; page: CoursePage; query?: string }
  | { screen: "home" | "new" | "practice" | "demo" }
  | { screen: "game"; id: GameId }
  | { screen: "share"; packed: string };

export function href(route: Route): string {
  switch (route.screen) {
    case "home":
      return "#";
    case "course":
      return route.query ? `#${route.page}?${route.query}` : `#${route.page}`;
    case "game":
      return `#game=${route.id}`;
    case "share":
      return `#share=${route.packed}`;
    default:
      return `#${route.screen}`;
  }
}

function currentRoute(): Route {
  const [path, ...query] = location.hash.slice(1).split("?");
  const page = COURSE_PAGES.find((name) => name === path);
  if (page) return { screen: "course", page, query: query.join("?") };
  const [screen, value = ""] = location.hash.slice(1).split("=");
  switch (screen) {
    case "new":
    case "practice":
    case "demo":
      return { screen };
    case "game":
      return { screen, id: value as GameId };
    case "share":
      return { screen, packed: value };
    default:
      return { screen: "home" };
  }
}

export function go(route: Route): void {
  location.assign(href(route));
}

/** For a screen that Back should not return to. */
export function goInstead(route: Route): void {
  location.replace(href(route));
}

/** Changes the address and keeps the screen. */
export function rename(route: Route): void {
  history.replaceState(null, "", href(route));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    window.addEventListener("hashchange", follow);
    follow();
    return () => window.removeEventListener("hashchange", follow);
  }, []);
  return route;
}
