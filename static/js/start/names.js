// Shows the players' names as chips. The server splits any text that is not a single word.
// Until it has, the text stays in the box, and Start still counts it.
import { ask } from "../connection.js";
import { splitNames } from "../model/names.js";
import { allowDragging } from "./dragging.js";

const ONE_WORD = /^\s*(\p{L}[\p{L}\p{M}'’]*)[\s,;]*$/u;
const PATIENCE_MS = 2500;
const COLOURS = 12;
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const fillText = (element, values) => {
  element.textContent = element.dataset.text.replace(/\{(\w+)\}/g, (_, key) => values[key]);
};

export class Names {
  constructor(form) {
    this.form = form;
    [this.box, this.list, this.tools] = ["names", "seated", "editing"].map(byId);
    this.recent = [...byId("recent").querySelectorAll("input")];
    this.parted = new Map();
    for (const checkbox of this.recent) {
      checkbox.removeAttribute("name");
      checkbox.parentElement.hidden = false;
    }
    byId("add-name").hidden = byId("names-hint").lastElementChild.hidden = false;
    // The question is about the names as they were sent.
    for (const type of ["beforeinput", "click"]) {
      this.box.closest(".naming").addEventListener(type, ({ target }) => {
        if (!target.closest("#names-meant")) byId("names-meant")?.remove();
      });
    }
    this.listenToTheBox();
    this.listenToTheChips();
    this.listenToTheTools();
    const served = [...this.list.querySelectorAll("input")];
    this.served = served.map((checkbox) => checkbox.value);
    const tapped = changedEarly.filter((field) => this.recent.includes(field));
    this.show(
      [...served, ...tapped]
        .filter((checkbox) => checkbox.checked)
        .map((checkbox) => checkbox.value),
    );
    // The box may hold text that the server sent back, or that was typed before this script loaded.
    if (this.box.value && this.box.value === this.box.defaultValue) this.addAllNames();
    else this.addFinishedNames();
  }

  /** An estimate, good enough for suggesting games. */
  get count() {
    return this.names.length + this.box.value.split(/[\n,;\t]/).filter((n) => n.trim()).length;
  }

  show(names, chosen = -1) {
    [this.names, this.chosen] = [names, chosen];
    this.list.replaceChildren(...names.map((name, seat) => this.chip(name, seat)));
    for (const checkbox of this.recent) checkbox.checked = names.includes(checkbox.value);
    this.tools.hidden = chosen < 0;
    byId("adding").hidden = chosen >= 0;
    const field = this.tools.querySelector("input");
    if (chosen >= 0 && field.value !== names[chosen]) field.value = names[chosen];
    const people = this.parted.get(names.find((name) => this.parted.has(name)));
    byId("part-names").hidden = !people;
    if (people) fillText(byId("part-names"), { count: people.length, names: people.join(", ") });
  }

  change(names, chosen) {
    this.show(names, chosen);
    this.form.dispatchEvent(new Event("input", { bubbles: true }));
  }

  chip(name, seat) {
    const button = make("button", { type: "button", className: `c${seat % COLOURS}` });
    button.setAttribute("aria-pressed", seat === this.chosen);
    const dot = make("span", { className: "dot", textContent: seat + 1 });
    button.append(dot, " ", make("bdi", { textContent: name }));
    const item = make("li");
    item.append(button, make("input", { type: "hidden", name: "player", value: name }));
    return item;
  }

  focus(seat) {
    (this.list.children[Math.min(seat, this.names.length - 1)]?.firstChild ?? this.box).focus();
  }

  move(from, to) {
    if (to < 0 || to >= this.names.length) return from;
    const names = [...this.names];
    names.splice(to, 0, ...names.splice(from, 1));
    this.change(names, this.chosen < 0 ? -1 : to);
    return to;
  }

  remove(seat) {
    this.change(this.names.filter((_, other) => other !== seat));
  }

  /** Turns the text up to the last separator into chips, and leaves a name that is being typed. */
  addFinishedNames() {
    if (!this.isAsking) this.adding = this.takeFromBox();
    return this.adding;
  }

  async takeFromBox() {
    const text = this.box.value.match(/^.*[\n,;]/s)?.[0];
    if (!text) return;
    const word = text.match(ONE_WORD)?.[1];
    const found = word || !text.trim() ? { names: word ? [word] : [] } : await this.split(text);
    if (!found?.names || !this.box.value.startsWith(text)) return;
    this.box.value = this.box.value.slice(text.length);
    this.parted = new Map([...this.parted, ...Object.entries(found.parted ?? {})]);
    if (found.leftOut) fillText(byId("left-out"), { text: found.leftOut });
    else byId("left-out").textContent = "";
    this.change([...this.names, ...found.names]);
    await this.takeFromBox();
  }

  addAllNames() {
    this.box.value += "\n";
    return this.addFinishedNames();
  }

  /** A name that is still in the box was given first, so it is seated first. */
  async toggleRecent({ checked, value }) {
    if (checked && this.box.value.trim()) await this.addAllNames();
    else if (this.isAsking) await this.adding;
    const others = this.names.filter((name) => name !== value);
    this.change(checked ? [...others, value] : others);
  }

  async split(names) {
    const csrfmiddlewaretoken = this.form.elements.csrfmiddlewaretoken.value;
    const body = new URLSearchParams({ names, csrfmiddlewaretoken });
    this.isAsking = true;
    const options = { method: "POST", body };
    // With a service worker, the evening can start without the server, and so must its names.
    const canGoOn = navigator.serviceWorker?.controller;
    const asked = ask(this.form.dataset.preview, options, canGoOn ? PATIENCE_MS : undefined);
    const answer = await asked.catch(() => canGoOn && { body: { names: splitNames(names) } });
    this.isAsking = false;
    return answer?.body;
  }

  listenToTheBox() {
    let before = 0;
    this.box.addEventListener("beforeinput", () => (before = this.box.selectionStart));
    this.box.addEventListener("input", ({ inputType }) => {
      const { value, selectionEnd } = this.box;
      if (selectionEnd < value.length || inputType?.startsWith("delete")) return;
      // A phone keyboard's own clipboard reports a paste as typing.
      const isList = inputType === "insertFromPaste" ? /[\n,;\t]./ : /\n./;
      if (/[\n,;]$/.test(value)) this.addFinishedNames();
      else if (isList.test(value.slice(before))) this.addAllNames();
    });
    byId("add-name").addEventListener("click", () => {
      this.addAllNames();
      this.box.focus();
    });
    byId("recent").addEventListener("input", ({ target }) => this.toggleRecent(target));
    byId("part-names").addEventListener("click", () => {
      const seat = this.names.findIndex((name) => this.parted.has(name));
      this.change(this.names.flatMap((n, other) => (other === seat ? this.parted.get(n) : n)));
      this.focus(seat);
    });
  }

  listenToTheChips() {
    const seatOf = ({ target }) => [...this.list.children].indexOf(target.closest("li"));
    this.list.addEventListener("click", (event) => {
      const seat = seatOf(event);
      if (seat < 0) return;
      this.show(this.names, seat === this.chosen ? -1 : seat);
      this.focus(seat);
    });
    this.list.addEventListener("keydown", (event) => {
      let seat = seatOf(event);
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (STEPS[event.key]) seat = this.move(seat, seat + STEPS[event.key]);
      else if (["Delete", "Backspace"].includes(event.key) && !event.repeat) this.remove(seat);
      else if (event.key === "Escape") this.show(this.names);
      else return;
      event.preventDefault();
      this.focus(seat);
    });
    allowDragging(this.list, (from, to) => this.move(from, to));
  }

  listenToTheTools() {
    const close = () => this.change(this.names.filter((name) => name.trim()));
    this.tools.addEventListener("input", ({ target }) => {
      const names = this.names.map((name, seat) => (seat === this.chosen ? target.value : name));
      this.show(names, this.chosen);
    });
    this.tools.addEventListener("keydown", (event) => {
      const isDone = event.key === "Enter" && event.target.matches("input") && !event.isComposing;
      if (!isDone && event.key !== "Escape") return;
      const seat = this.chosen;
      event.preventDefault();
      close();
      this.focus(seat);
    });
    this.tools.addEventListener("click", ({ target: { dataset } }) => {
      const seat = this.chosen;
      if (dataset.move) this.move(seat, seat + Number(dataset.move));
      if (!("remove" in dataset)) return;
      this.remove(seat);
      this.focus(seat);
    });
    document.addEventListener("click", (event) => {
      const path = event.composedPath();
      if (this.chosen >= 0 && !path.includes(this.list) && !path.includes(this.tools)) close();
    });
  }
}
