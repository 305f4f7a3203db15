// Asking the server, and staying on our own page when it cannot be reached.
const PATIENCE_MS = 10_000;
const PATIENCE_WITH_A_STAND_IN_MS = 3000;

/** Resolves to {status, body}, and rejects when there is no whole answer in time. */
export async function ask(url, options = {}, patience = PATIENCE_MS) {
  // Safari 15 has no AbortSignal.timeout.
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), patience);
  const headers = { Accept: "application/json", ...options.headers };
  try {
    const response = await fetch(url, { ...options, headers, signal: waiting.signal });
    const text = await response.text();
    return { status: response.status, body: text ? JSON.parse(text) : {} };
  } finally {
    clearTimeout(timer);
  }
}

const isReachable = (patience) =>
  ask("/robots.txt", { method: "HEAD", cache: "no-store" }, patience).then(
    ({ status }) => status < 500,
    () => false,
  );

let hiding;
export function sayUnreachable() {
  const message = document.getElementById("unreachable");
  message.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => message.toggleAttribute("hidden", true), 6000);
}

let cleared, checked, waitingForPage;

/** From a form's tap until the next page, this one is dimmed and sends no other form. */
function setBusy(isBusy) {
  clearTimeout(waitingForPage);
  document.body.classList.toggle("sending", isBusy);
}

async function checkForm(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !submitter || form === cleared || form.method === "dialog") return;
  event.preventDefault();
  if (document.body.classList.contains("sending")) return;
  checked = event;
  setBusy(true);
  const canSend = await isReachable();
  if (checked !== event) return;
  checked = null;
  setBusy(canSend);
  if (!canSend) return sayUnreachable();
  // The player may stop the loading, and stay.
  waitingForPage = setTimeout(setBusy, PATIENCE_MS, false);
  // A live update may have drawn the form again meanwhile.
  if (!form.isConnected) document.body.appendChild(form).hidden = true;
  if (!submitter.form) form.appendChild(submitter).hidden = true;
  cleared = form;
  submitter.click();
  cleared = null;
}

/** Going back during the check must not lose what the browser alone would already have sent. */
function sendOnLeaving() {
  setBusy(false);
  if (!checked) return;
  const { target: form, submitter } = checked;
  checked = null;
  if (form.method !== "post") return;
  const fields = new URLSearchParams(new FormData(form));
  if (submitter.name) fields.append(submitter.name, submitter.value);
  const url = submitter.getAttribute("formaction") ?? form.getAttribute("action");
  navigator.sendBeacon(url ?? location.href, fields);
}

async function checkLink(event) {
  const link = event.target.closest("a[href]:not([target], [download])");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (event.defaultPrevented || !isPlain || link?.origin !== location.origin) return;
  if (checked) return event.preventDefault();
  const standIn = link.dataset.standIn && document.getElementById(link.dataset.standIn);
  // The service worker, where there is one, has a page of its own for a link that fails.
  if (!standIn && navigator.serviceWorker?.controller) return;
  event.preventDefault();
  const isHasty = standIn && !document.getElementById("offline").hidden;
  if (await isReachable(isHasty ? PATIENCE_WITH_A_STAND_IN_MS : undefined)) location.assign(link);
  else if (standIn) standIn.dispatchEvent(new Event("wanted"));
  else sayUnreachable();
}

/** The browser's own error page would take away what is typed, and the score with it. */
export function stayWhileUnreachable() {
  addEventListener("submit", checkForm);
  addEventListener("click", checkLink);
  addEventListener("pagehide", sendOnLeaving);
  addEventListener("htmx:sendError", (event) => {
    if (event.detail.requestConfig.triggeringEvent) sayUnreachable();
  });
}
