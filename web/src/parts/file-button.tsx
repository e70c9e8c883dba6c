export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }) {
  const take = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    // Emptied, so that the same file can be chosen again once it is mended.
    input.value = "";
    if (file) onFile(file);
  };
  return (
    <label class="button">
      {label}
      <input class="unseen" type="file" onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}
