"use strict";
// Whatever comes from the data enters the page as a text node, never as markup.
const byId = id => document.getElementById(id);
const {items, texts, block, flags, other} = JSON.parse(byId("data").textContent);
const form = byId("filters"), dialog = byId("detail"), PAGE = 48;
let shown = [], first = 0, opened = null;
items.forEach((item, index) => { item.index = index; });

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

function drawn(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function button(label, action, disabled = false) {
  return Object.assign(make("button", "", label), {onclick: action, disabled});
}

function mark(item, [x1, y1, x2, y2], kind) {
  if (item.shape === "bbox") return drawn("rect", {class: kind, x: x1, y: y1, width: x2 - x1, height: y2 - y1});
  if (item.shape === "segment") return drawn("line", {class: kind, x1, y1, x2, y2});
  return drawn("circle", {class: kind, cx: x1, cy: y1, r: Math.max(...item.size) / (kind === "true" ? 70 : 120)});
}

function picture(item) {
  const data = byId(`pictures-${Math.floor(item.index / block)}`).textContent.split(" ")[item.index % block];
  const image = data
    ? Object.assign(new Image(), {src: `data:image/webp;base64,${data}`, alt: texts[item.title], decoding: "async"})
    : make("span", "", "No preview");
  const marks = drawn("svg", {viewBox: `0 0 ${item.size.join(" ")}`});
  marks.append(
    ...item.marks.map(shape => mark(item, shape, "true")),
    ...item.samples.flatMap(sample => sample.marks ?? []).map(shape => mark(item, shape, "said")));
  return make("span", "picture", image, marks);
}

const spaced = name => name.replaceAll("_", " ");
const badge = (outcome, count = 1) => make("span", `badge ${outcome}`, spaced(outcome), count > 1 && ` × ${count}`);
const flagged = item => item.flags.map(name => make("span", "badge flag", flags[name].toLowerCase()));
const twinName = ({twin}) => twin === "original" ? twin : `${twin} twin`;
const isLoose = ({scores}) => scores?.loose === 1 && scores.strict === 0;
const answers = samples => [...new Set(samples.map(sample => sample.answer ?? "nothing"))].join(", ");

function about(item) {
  const level = texts[item.level];
  return [level !== "any" && `level ${level}`, texts[item.look], item.twin && twinName(item)].filter(Boolean).join(" · ");
}

function card(item) {
  const counts = new Map();
  for (const {outcome} of item.samples) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  const replied = item.samples.filter(sample => sample.scores || sample.answer), sample = replied[0] ?? item.samples[0];
  const element = make("article", "card", picture(item), make("div", "",
    make("h3", "", texts[item.title], " ", make("small", "", about(item))),
    make("p", "", ...[...counts].map(pair => badge(...pair)),
      item.samples.some(isLoose) && make("span", "badge strict", "only within 5%"), ...flagged(item)),
    make("p", "", "True ", make("b", "", item.truth),
      ...(replied.length ? [" · said ", make("b", "", answers(replied))] : [])),
    item.others && make("p", "quiet", `The other run said ${answers(item.others)}`),
    make("pre", "", (sample.reply ?? sample.why).slice(0, 300))));
  element.tabIndex = 0;
  element.onclick = () => show(item);
  element.onkeydown = event => {
    if (event.key === "Enter") { event.preventDefault(); show(item); }
  };
  return element;
}

function folded(title, text) {
  return text && make("details", "", make("summary", "", title), make("pre", "", text));
}

function explained(sample, title) {
  const scores = Object.entries(sample.scores ?? {}).map(([name, score]) => `${spaced(name)} ${score}`);
  return make("article", "",
    make("h3", "", badge(sample.outcome), title),
    folded("Reasoning", sample.reasoning),
    sample.reply && make("pre", "reply", sample.reply),
    make("p", "why", sample.why),
    make("p", "", make("small", "", scores.join(" · "))));
}

function show(item) {
  opened = item;
  const twins = item.twin ? items.filter(each => each.group === item.group && each !== item) : [];
  const numbered = (samples, name) => samples.map((sample, i) => explained(sample, samples.length > 1 ? `${name} ${i + 1}` : name));
  dialog.replaceChildren(picture(item), make("div", "",
    button("Close", () => dialog.close()),
    button("← Previous", () => step(-1), !beside(-1)),
    button("Next →", () => step(1), !beside(1)),
    ...twins.map(twin => button(twinName(twin), () => show(twin))),
    make("h2", "", texts[item.title], " ", make("small", "", about(item))),
    make("p", "", "True answer: ", make("b", "", item.truth), " ", ...flagged(item)),
    make("p", "quiet", texts[item.scale]),
    folded("System prompt", texts[item.system]),
    make("pre", "", texts[item.prompt]),
    ...numbered(item.samples, "Reply"),
    ...numbered(item.others ?? [], `${other}: reply`),
    make("article", "quiet", make("code", "", `${item.id}\n${item.origin}`))));
  if (item.large) {  // it is there only while the page is in its run's folder
    const thumbnail = dialog.querySelector(".picture > *"), large = new Image();
    Object.assign(large, {onload: () => thumbnail.replaceWith(large), src: item.large, alt: texts[item.title]});
  }
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("button").focus();
}

function beside(by) {
  return shown.includes(opened) && shown[shown.indexOf(opened) + by];
}

function step(by) {
  if (beside(by)) show(beside(by));
}

function turn(to) {
  first = to;
  const page = shown.slice(first, first + PAGE), number = count => count.toLocaleString("en");
  byId("cards").replaceChildren(...page.map(card));
  byId("count").value = page.length
    ? `${number(first + 1)}–${number(first + page.length)} of ${number(shown.length)}` : "No item matches";
  for (const each of document.querySelectorAll("[data-step]")) {
    each.disabled = !shown[first + PAGE * each.dataset.step];
  }
}

function searched(item) {
  return item.text ??= [item.id, item.truth, texts[item.title], ...item.samples.flatMap(s => [s.reply, s.why])].join(" ").toLowerCase();
}

function filter() {
  const {search, outcome, flag, change, ...facets} = Object.fromEntries(new FormData(form));
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const changed = {better: gain => gain > 0, worse: gain => gain < 0, same: gain => gain === 0}[change];
  shown = items.filter(item =>
    Object.entries(facets).every(([name, value]) => !value || item.parts[name]?.some(at => texts[at] === value))
    && (!outcome || item.samples.some(outcome === "loose" ? isLoose : sample => sample.outcome === outcome))
    && (!flag || item.flags.includes(flag))
    && (!changed || changed(item.gain))
    && words.every(word => searched(item).includes(word)));
  turn(0);
}

for (const field of form.querySelectorAll("[name]")) {
  field.addEventListener(field.name === "search" ? "input" : "change", filter);
}
form.onsubmit = event => event.preventDefault();
for (const link of document.querySelectorAll("[data-filter]")) {
  link.onclick = () => {
    for (const field of form.querySelectorAll("[name]")) field.value = field.name === link.dataset.filter ? link.dataset.value : "";
    filter();
  };
}
for (const each of document.querySelectorAll("[data-step]")) {
  each.onclick = () => { turn(first + PAGE * each.dataset.step); byId("items").scrollIntoView(); };
}
dialog.onclick = event => { if (event.target === dialog) dialog.close(); };
dialog.onkeydown = event => {
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") step(event.key === "ArrowLeft" ? -1 : 1);
};
window.onpageshow = event => { if (!event.persisted) filter(); };
