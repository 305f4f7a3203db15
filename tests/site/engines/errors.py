"""Hearing of script errors, which WebKit's driver does not report."""

LISTENER = """{
  const note = (text) => sessionStorage.setItem(`error: ${text}`, "");
  addEventListener("error", (event) => note(`${event.message} in ${event.filename}`));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
  addEventListener("fail", () => { throw new Error("on purpose"); });
}
"""


def listen_on_every_page(server):
    """Extends the server's own copy of the script that runs first. Call before it starts."""
    scripts = server.data_dir / "static/js"
    for compressed in scripts.glob("tap-guard.*.js.*"):
        compressed.unlink()
    for script in scripts.glob("tap-guard.*.js"):
        script.write_text(LISTENER + script.read_text())


def errors_of(phone):
    """All so far, on any page. One is thrown on purpose, to show that they are heard."""

    def heard():
        keys = phone.run("return Object.keys(sessionStorage)")
        return [key for key in keys if key.startswith("error: ")]

    before = heard()
    phone.run("dispatchEvent(new Event('fail'))")
    phone.expect(lambda: len(heard()), len(before) + 1)
    return before
