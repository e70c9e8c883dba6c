/** A dot in a suspect's colour. The style sheet has the colours, and hides it for any other card. */
export function Swatch({ name }: { name: string | null | undefined }) {
  return <span class="swatch" data-suspect={name?.toLowerCase()} aria-hidden="true" />;
}
