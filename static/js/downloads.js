// Hands a download to the share sheet, where it can be saved or sent.
import { showUnreachable } from "./connection.js";

const files = new Map();

async function fetchFile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const [, encoded, plain] = disposition.match(/filename(?:\*=utf-8''(.+)|="(.+)")/) ?? [];
  const name = encoded ? decodeURIComponent(encoded) : (plain ?? url.match(/([^/?]+)(\?|$)/)[1]);
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}

async function share(link) {
  try {
    if (!files.has(link.href)) files.set(link.href, await fetchFile(link.href));
  } catch {
    return showUnreachable();
  }
  try {
    await navigator.share({ files: [files.get(link.href)] });
  } catch (error) {
    // Sharing must follow a tap at once. After a slow fetch, the file is kept for the next tap.
    if (error.name === "NotAllowedError") return;
  }
  files.delete(link.href);
}

export function shareDownloads() {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[download]");
    if (!link) return;
    event.preventDefault();
    share(link);
  });
}
