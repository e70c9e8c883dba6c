const SPACES_PER_STEP = 2;

function depthOf(line = ""): number {
  return Math.floor((line.length - line.trimStart().length) / SPACES_PER_STEP);
}

/** The engine's lines of text, in which leading spaces indent and a blank line parts groups. */
export function Lines({ lines }: { lines: string[] }) {
  const paragraph = (line: string, index: number) => {
    if (line.trim() === "") return <hr />;
    const depth = depthOf(line);
    const leadsGroup = depth === 0 && depthOf(lines[index + 1]) > 0;
    return (
      <p data-leads={leadsGroup} style={{ "--depth": depth }}>
        {line.trimStart()}
      </p>
    );
  };
  return <div class="lines">{lines.map(paragraph)}</div>;
}
