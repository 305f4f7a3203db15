// Fills in a template that Django has prepared. site/offline/preparing.py describes the format.
import { signed } from "../model/forecast.js";
import { newKey } from "../model/ids.js";
import { day, formFor, interpolate, kit, money, say, timeOfDay } from "./kit.js";

/** Text that is markup already, and so is not escaped. */
export class Markup extends String {}

const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
const escaped = (value) =>
  value instanceof Markup ? `${value}` : `${value ?? ""}`.replace(/[&<>"']/g, (c) => ESCAPES[c]);

const isTrue = (value) => Boolean(value?.length ?? value);
const address = (pattern, ...parts) =>
  pattern.replace(/%s/g, () => encodeURIComponent(parts.shift()));

// The operators, filters and tags that these templates use. Each has the context as `this`.
export const FUNCTIONS = {
  or: (one, other) => isTrue(one) || isTrue(other),
  and: (one, other) => isTrue(one) && isTrue(other),
  not: (value) => !isTrue(value),
  "==": (one, other) => one === other,
  "!=": (one, other) => one !== other,
  "is not": (one, other) => one !== other,
  ">": (one, other) => one > other,
  in: (item, items) => Boolean(items?.includes(item)),
  add: (one, other) => one + other,
  default: (value, fallback) => (isTrue(value) ? value : fallback),
  join: (items, joint) => items.join(joint),
  length: (items) => [...items].length,
  stringformat: String,
  yesno: (value, words) => words.split(",")[isTrue(value) ? 0 : 1],
  json_script(value, id) {
    const json = JSON.stringify(value).replaceAll("<", "\\u003C");
    return new Markup(`<script id="${id}" type="application/json">${json}</script>`);
  },
  date: (when) => Math.floor(when / 1000),
  time(when) {
    return timeOfDay(when, this.time_zone);
  },
  day(when) {
    return day(when, this.time_zone);
  },
  hands: (count) => say("hands", { count }),
  money: (cents, currency) => money(cents, currency),
  signed_money: (cents, currency) => money(cents, currency, true),
  signed,
  tone: (figure) => (figure > 0 ? "good" : figure < 0 ? "bad" : ""),
  row_label: (hand) => hand.label,
  people_among({ payer, payee }, people) {
    const found = [payer, payee].filter(Boolean).map(({ id }) => people[id]);
    return found.every(Boolean) ? found : [];
  },
  url: address,
  board_url: (pattern, link, ...parts) =>
    link
      ? address(pattern, link, ...parts)
      : address(pattern, "-", ...parts).split("/-/")[1] || "./",
  new_key: newKey,
};

function evaluate(expression, context) {
  if (typeof expression === "string") {
    let value = context;
    for (const name of expression.split(".")) value = value?.[name];
    return value ?? null;
  }
  if (!Array.isArray(expression)) return expression.is;
  const [name, ...given] = expression;
  return FUNCTIONS[name].call(context, ...given.map((each) => evaluate(each, context)));
}

const within = (context, values) => Object.assign(Object.create(context), values);

const TAGS = {
  print: (context, expression) => escaped(evaluate(expression, context)),
  set(context, name, expression) {
    context[name] = evaluate(expression, context);
    return "";
  },
  if(context, branches) {
    const [, body = []] = branches.find(([test]) => isTrue(evaluate(test, context))) ?? [];
    return render(body, context);
  },
  for(context, names, expression, body, otherwise) {
    const items = evaluate(expression, context) ?? [];
    const parentloop = context.forloop;
    const each = (item, counter0) => {
      const inner = within(context, {});
      inner.forloop = { counter0, counter: counter0 + 1, parentloop };
      Object.assign(inner.forloop, { first: !counter0, last: counter0 === items.length - 1 });
      for (const [at, name] of names.entries()) inner[name] = names.length > 1 ? item[at] : item;
      return render(body, inner);
    };
    return items.length ? items.map(each).join("") : render(otherwise, context);
  },
  with(context, expressions, body) {
    const values = Object.entries(expressions).map(([k, each]) => [k, evaluate(each, context)]);
    return render(body, within(context, Object.fromEntries(values)));
  },
  wrap: (context, content, wrapper) =>
    render(wrapper, within(context, { content: new Markup(render(content, context)) })),
  include: (context, name) => render(kit.templates[name], within(context, {})),
  spaceless: (context, body) => render(body, context).trim().replace(/>\s+</g, "><"),
  say: (context, forms, counter) =>
    interpolate(formFor(forms, context[counter]), (name) => escaped(context[name])),
};

function render(nodes, context) {
  let html = "";
  for (const node of nodes) {
    html += typeof node === "string" ? node : TAGS[node[0]](context, ...node.slice(1));
  }
  return html;
}

export const fill = (name, context) => new Markup(TAGS.include(context, name));
