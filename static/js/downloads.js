// Fetches a download by script: to say that a slow one is being prepared, or for the share sheet.
import { showUnreachable } from "./connection.js";

const TIMEOUT_MS = 90_000;
const files = new Map();

async function fetchFile(url) {
  const response = await fetch(url, {
    headers: { Accept: "application/json" },
    signal: AbortSignal.timeout?.(TIMEOUT_MS),
  });
  if (!response.ok) return { message: (await response.json()).message };
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const [, encoded, plain] = disposition.match(/filename(?:\*=utf-8''(.+)|="(.+)")/) ?? [];
  const name = encoded ? decodeURIComponent(encoded) : (plain ?? url.match(/([^/?]+)(\?|$)/)[1]);
  const content = await response.blob();
  return { file: new File([content], name, { type: content.type }) };
}

async function fetchSayingSo(link) {
  const status = document.createElement("p");
  Object.assign(status, { id: "preparing", role: "status" });
  if (link.dataset.preparing) document.body.append(status);
  status.textContent = link.dataset.preparing;
  link.ariaBusy = "true";
  const { file, message } = await fetchFile(link.href).catch(() => ({}));
  link.ariaBusy = null;
  status.remove();
  if (!file) showUnreachable(message);
  return file;
}

async function share(file, url) {
  files.delete(url);
  // Sharing must follow a tap at once. After a slow fetch, the file is kept for the next tap.
  await navigator.share({ files: [file] }).catch((error) => {
    if (error.name === "NotAllowedError") files.set(url, file);
  });
}

function save(file) {
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The installed app on iOS needs the share sheet: it would show a download with no way back. */
export const handOver = (file, toShareSheet, url) => (toShareSheet ? share : save)(file, url);

export async function download(link, toShareSheet) {
  if (link.ariaBusy) return;
  const file = files.get(link.href) ?? (await fetchSayingSo(link));
  if (file) handOver(file, toShareSheet, link.href);
}
