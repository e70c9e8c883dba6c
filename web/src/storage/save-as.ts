// Handing the user a file.

/** The browser needs the address for a moment after the click. */
const DOWNLOAD_MS = 60_000;

export function saveAs(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}
