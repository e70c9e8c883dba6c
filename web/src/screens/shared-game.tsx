import { useEffect, useState } from "preact/hooks";
import { explain } from "../engine";
import { Page, Problem } from "../parts/page";
import { goInstead } from "../route";
import { importGame } from "../storage/files";
import { LINK_NAME, unpack } from "../storage/share";

export function SharedGame({ packed }: { packed: string }) {
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    unpack(packed)
      .then((file) => importGame(LINK_NAME, file))
      .then(({ id }) => goInstead({ screen: "game", id }))
      .catch((error: unknown) => setProblem(explain(error)));
  }, [packed]);
  return (
    <Page title="A shared game">
      <Problem text={problem} />
      <p>{problem ? "Your own games are as they were." : "Opening…"}</p>
    </Page>
  );
}
