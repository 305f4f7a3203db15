// On a page that answers a form. Back or Reload would end on the browser's "send again?" page, so
// this gives it the address at which it can simply be opened.
const own = new URL(document.querySelector(".languages [name=next]").value, location);
for (const form of document.querySelectorAll("form[method=post]:not([action])")) {
  form.setAttribute("action", location.pathname + location.search);
}
history.replaceState(null, "", own.pathname === location.pathname ? location.href : own);
