// A real deal and its turns, made without the engine, for the notepad to be told about.

export const CLASSIC = [
  ["Mustard", "Plum", "Green", "Peacock", "Scarlet", "White"],
  ["Knife", "Candlestick", "Revolver", "Rope", "Pipe", "Wrench"],
  // biome-ignore format: a category on a line.
  ["Hall", "Lounge", "Dining Room", "Kitchen", "Ballroom", "Conservatory", "Billiard Room", "Library", "Study"],
];

export interface Turn {
  cards: string[];
  /** Who showed a card, or "nobody". */
  shower: string;
  /** The card, if I saw it. */
  shown?: string;
}

/** Park and Miller's generator. */
const MULTIPLIER = 48_271;
const MODULUS = 2 ** 31 - 1;

/** The first player is the one with the notepad. */
export class Table {
  readonly caseFile: string[];
  readonly hands: string[][];
  private turns = 0;

  constructor(
    readonly players: string[],
    private seed: number,
  ) {
    this.caseFile = CLASSIC.map((category) => this.pick(category));
    const pack = CLASSIC.flat().filter((card) => !this.caseFile.includes(card));
    const keyed = pack.map((card) => ({ card, key: this.random() }));
    const shuffled = keyed.sort((one, other) => one.key - other.key).map(({ card }) => card);
    this.hands = players.map((_, seat) => shuffled.filter((_, at) => at % players.length === seat));
  }

  get myHand(): string[] {
    return this.hands[0] ?? [];
  }

  /** A player's name, or "case". */
  holderOf(card: string): string {
    return this.players[this.hands.findIndex((hand) => hand.includes(card))] ?? "case";
  }

  nextTurn(): Turn {
    const suggester = this.turns++ % this.players.length;
    const cards = CLASSIC.map((category) => this.pick(category));
    for (let step = 1; step < this.players.length; step++) {
      const seat = (suggester + step) % this.players.length;
      const held = cards.filter((card) => this.hands[seat]?.includes(card));
      if (held.length === 0) continue;
      const card = this.pick(held);
      const isSeen = suggester === 0 || seat === 0;
      return { cards, shower: this.holderOf(card), shown: isSeen ? card : undefined };
    }
    return { cards, shower: "nobody" };
  }

  private random(): number {
    this.seed = (this.seed * MULTIPLIER) % MODULUS;
    return this.seed / MODULUS;
  }

  private pick(cards: string[]): string {
    return cards[Math.floor(this.random() * cards.length)] ?? "";
  }
}
