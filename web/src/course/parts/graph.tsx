// A graph whose arrows all point down, drawn in layers.

import { useId } from "preact/hooks";
import type { Node } from "../engine/types";
import { Scroller } from "./controls";

const LETTER_WIDTH = 8.6;
const NOTE_LETTER_WIDTH = 6.2;
const BOX = { height: 42, padding: 14, gap: 12, labelY: 18, noteY: 34 };
const LAYER_HEIGHT = 72;
const MARGIN = 8;

interface Box {
  node: Node;
  layer: number;
  width: number;
  /** Of its middle. */
  x: number;
}

/** Each node goes just under its lowest parent, and one with none just over its highest child. */
function layers(nodes: Node[]): number[] {
  const layer: number[] = [];
  for (const { parents } of nodes)
    layer.push(Math.max(-1, ...parents.map((at) => layer[at] ?? 0)) + 1);
  nodes.forEach((node, index) => {
    const below = layer.filter((_, child) => nodes[child]?.parents.includes(index));
    if (node.parents.length === 0 && below.length > 0) layer[index] = Math.min(...below) - 1;
  });
  return layer;
}

/** Within a layer, each box is as near to the middle of its parents as those to its left allow. */
function layOut(nodes: Node[]): Box[] {
  const layer = layers(nodes);
  const boxes = nodes.map((node, index): Box => {
    const text = Math.max(node.label.length * LETTER_WIDTH, node.note.length * NOTE_LETTER_WIDTH);
    return { node, layer: layer[index] ?? 0, width: text + BOX.padding, x: 0 };
  });
  const wanted = ({ node: { parents } }: Box) =>
    parents.reduce((sum, at) => sum + (boxes[at]?.x ?? 0), 0) / parents.length;
  for (let current = 0; current <= Math.max(...layer); current += 1) {
    const row = boxes.filter((box) => box.layer === current);
    const derived = row
      .filter((box) => box.node.parents.length > 0)
      .sort((a, b) => wanted(a) - wanted(b));
    let edge = MARGIN;
    for (const box of [...derived, ...row.filter((box) => !derived.includes(box))]) {
      box.x = Math.max(edge + box.width / 2, wanted(box) || 0);
      edge = box.x + box.width / 2 + BOX.gap;
    }
  }
  return boxes;
}

function top(box: Box): number {
  return MARGIN + box.layer * LAYER_HEIGHT;
}

function arrow(from: Box, to: Box): string {
  const [start, end] = [top(from) + BOX.height, top(to)];
  // One that skips a layer bows out, so that it is not hidden behind the boxes between.
  const bow = to.layer - from.layer > 1 ? Math.max(from.width, to.width) : 0;
  return `M${from.x} ${start}Q${(from.x + to.x) / 2 + bow} ${(start + end) / 2} ${to.x} ${end}`;
}

function inWords(nodes: Node[]): string {
  const describe = ({ label, note, parents }: Node) =>
    [label, note, ...parents.map((at) => `from ${nodes[at]?.label}`)].join(", ");
  return nodes.map(describe).join("; ");
}

export function Graph({ label, nodes }: { label: string; nodes: Node[] }) {
  const head = useId();
  if (nodes.length === 0) return null;
  const boxes = layOut(nodes);
  const width = Math.max(...boxes.map((box) => box.x + box.width / 2)) + MARGIN;
  const height = Math.max(...boxes.map(top)) + BOX.height + MARGIN;
  return (
    <Scroller label={label}>
      <svg class="graph" width={width} height={height} role="img" aria-label={inWords(nodes)}>
        <marker
          id={head}
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {boxes.flatMap((box) =>
          box.node.parents.map((at) => (
            <path
              key={at}
              class="arrow"
              d={arrow(boxes[at] ?? box, box)}
              marker-end={`url(#${head})`}
            />
          )),
        )}
        {boxes.map((box, index) => (
          <g
            key={index}
            transform={`translate(${box.x} ${top(box)})`}
            data-end={box.node.is_end}
            data-start={box.node.parents.length === 0}
          >
            <rect x={-box.width / 2} width={box.width} height={BOX.height} rx="8" />
            <text y={BOX.labelY}>{box.node.label}</text>
            <text y={BOX.noteY} class="note">
              {box.node.note}
            </text>
          </g>
        ))}
      </svg>
    </Scroller>
  );
}
