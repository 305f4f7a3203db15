// For a page that answers a POST. Back or Reload would ask to send the form again, so this puts
// an address in the history that can be opened with GET.
const own = new URL(document.querySelector(".languages [name=next]").value, location);
for (const form of document.querySelectorAll("form[method=post]:not([action])")) {
  form.setAttribute("action", location.pathname + location.search);
}
history.replaceState(null, "", own.pathname === location.pathname ? location.href : own);
