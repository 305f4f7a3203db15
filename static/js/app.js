// Runs on every page. Buttons that need a script start hidden, and are shown here.
import { showUnreachable, stayWhileUnreachable } from "./connection.js";
import { copyOf, refresh, visitOf } from "./copies.js";
import { keepForOffline } from "./offline.js";
import { isDrawn, session } from "./page.js";
import { phone } from "./storage.js";
import { isSupported } from "./supported.js";
import { sendWaitingSteps } from "./unsent.js";

function each(selector, action) {
  for (const element of document.querySelectorAll(selector)) action(element);
}

const byId = (id) => document.getElementById(id);

const handedOver = () => document.dispatchEvent(new Event("handed-over"));

function enableButtons(selector, action) {
  each(selector, (button) => {
    button.hidden = false;
    button.addEventListener("click", () => action(button));
  });
}

enableButtons("[data-print]", () => print());

enableButtons("[data-copy]", async (button) => {
  const field = byId(button.dataset.copy);
  field.select();
  // Browsers have no clipboard API on plain HTTP, where the older command still works.
  const write = navigator.clipboard?.writeText(field.value) ?? Promise.reject();
  const copied = await write.then(
    () => true,
    () => document.execCommand("copy"),
  );
  if (!copied) return;
  button.textContent = button.dataset.done;
  handedOver();
});

if (navigator.share) {
  const share = (content) => navigator.share(content).then(handedOver, () => {}); // cancelling rejects
  enableButtons("[data-share]", (button) => share({ text: byId(button.dataset.share).value }));
  each("[data-share-picture]", async (button) => {
    // Fetched beforehand, because sharing must follow the tap at once.
    const picture = await (await fetch(byId(button.dataset.sharePicture).src)).blob();
    const files = [new File([picture], "recap.png", { type: picture.type })];
    if (navigator.canShare?.({ files }))
      enableButtons("[data-share-picture]", () => share({ files }));
  });
}

each("[data-back-to-session]", (link) => {
  link.href = location.pathname.match(/^\/s\/[\w-]+\/(?=.)/)?.[0] ?? "/";
});

if (navigator.wakeLock) {
  each("[data-wake-lock]", (label) => {
    const box = label.querySelector("input");
    let lock, isHeld;
    // The browser releases the lock whenever the page is hidden.
    const apply = async (event) => {
      const old = lock;
      const isWanted = box.checked && !document.hidden;
      const asked = isWanted ? navigator.wakeLock.request().catch(() => null) : null;
      lock = asked;
      (await old)?.release();
      isHeld = Boolean(await asked);
      // WebKit grants the lock only after a tap, and again on each page. So only then is a no final.
      const isTap = event?.type === "click" || event?.type === "change";
      if (isTap && asked && asked === lock && !isHeld && !document.hidden) {
        box.checked = false;
        phone.set("awake", false);
        showUnreachable(label.dataset.wakeLock);
      }
    };
    label.hidden = false;
    box.checked = phone.get("awake") ?? false;
    box.addEventListener("change", () => phone.set("awake", box.checked));
    box.addEventListener("change", apply);
    document.addEventListener("visibilitychange", apply);
    document.addEventListener("click", (event) => box.checked && !isHeld && apply(event));
    apply();
  });
}

// Only iOS has this property.
const sharesFiles = navigator.standalone && navigator.canShare;
document.addEventListener("click", async (event) => {
  const link = event.target.closest(sharesFiles ? "a[download]" : "a[data-preparing]");
  if (!link) return;
  event.preventDefault();
  const downloads = await import("./downloads.js").catch(() => showUnreachable());
  downloads?.download(link, sharesFiles);
});

// Without a service worker, the phone could not show the page that follows a form.
stayWhileUnreachable(async (form, ...others) => {
  if (!navigator.serviceWorker?.controller || form.method !== "post" || !isSupported) return;
  return (await import("./form-steps.js")).takeOnPhone(form, ...others);
});
sendWaitingSteps();

// A tournament's table has no account, so its version says all. A room full of phones is spared.
const copy = session.session && visitOf(session.link) && copyOf(session.session);
const isCurrent = copy?.is_hosted && copy.version === Number(session.version) && !isDrawn;
if (session.session && !isCurrent) refresh(session.link);

document.addEventListener("click", (event) => {
  each(".menu[open]", (menu) => (menu.open = menu.contains(event.target)));
  if (!event.target.closest("a")) event.target.closest(".sheet tr")?.querySelector("a")?.click();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") each(".menu[open]", (menu) => (menu.open = false));
});

if (isSecureContext && navigator.serviceWorker) addEventListener("load", keepForOffline);
