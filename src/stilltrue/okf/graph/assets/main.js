// Joins the controls, the list, the map and the panel. The selected concept is the address's fragment.

const control = (id) => document.getElementById(id);
const bundle = JSON.parse(control("bundle").textContent);
const concepts = bundle.concepts;
const byId = connect(concepts);
const pressed = new Set();
const map = new ConceptMap(control("map"), concepts, (concept) => {
  location.hash = concept ? addressOf(concept) : "";
});

function matcher() {
  const words = control("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [type, tag] = [control("type").value, control("tag").value];
  const tiers = TIERS.filter((tier) => pressed.has(tier));
  const holdsWords = (concept) => {
    concept.heading ??= [concept.title, concept.id, concept.description, ...concept.tags].join("\n").toLowerCase();
    concept.text ??= concept.body.toLowerCase();
    concept.rank = words.filter((word) => concept.heading.includes(word)).length;
    return words.every((word) => concept.heading.includes(word) || concept.text.includes(word));
  };
  return (concept) =>
    (!tiers.length || tiers.includes(concept.tier)) &&
    ["stale", "changed"].every((state) => !pressed.has(state) || concept[state]) &&
    (!type || concept.type === type) &&
    (!tag || concept.tags.includes(tag)) &&
    holdsWords(concept);
}

function filter() {
  const matches = matcher();
  for (const concept of concepts) concept.shown = matches(concept);
  const shown = concepts.filter((concept) => concept.shown).sort((a, b) => b.rank - a.rank);
  control("count").textContent = `${shown.length} of ${concepts.length} concepts`;
  control("list").replaceChildren(...rows(shown));
  control("list").scrollTop = 0;
  markSelected();
  map.refresh();
}

function markSelected() {
  for (const item of control("list").children) item.ariaCurrent = String(item.concept === map.selected);
}

function select() {
  const concept = concepts.find((candidate) => addressOf(candidate) === location.hash) ?? null;
  control("panel").hidden = !concept;
  control("panel").replaceChildren(...(concept ? panel(concept, byId) : []));
  control("panel").scrollTop = 0;
  map.hover(null);
  map.select(concept);
  markSelected();
}

function chip(state) {
  const count = concepts.filter((concept) => concept.tier === state || concept[state] === true).length;
  const button = element("button", { className: state, ariaPressed: String(pressed.has(state)) }, dot(state), `${state} ${count}`);
  button.onclick = () => {
    if (!pressed.delete(state)) pressed.add(state);
    button.ariaPressed = String(pressed.has(state));
    filter();
  };
  return button;
}

function regroup() {
  const key = control("group").value;
  map.show(layOut(concepts, (concept) => concept[key] || (key === "folder" ? "/" : "no type")));
}

function judge() {
  const chosen = control("today").value;
  const isToday = !chosen || chosen === new Date().toISOString().slice(0, 10);
  derive(concepts, isToday ? Date.now() : Date.parse(chosen));
  control("chips").replaceChildren(...[...TIERS].reverse().map(chip), chip("stale"), chip("changed"));
  filter();
  select();
}

function offer(id, values) {
  for (const value of [...new Set(values)].filter(Boolean).sort()) control(id).add(new Option(value, value));
}

offer("type", concepts.map((concept) => concept.type));
offer("tag", concepts.flatMap((concept) => concept.tags));
control("today").value = new Date().toISOString().slice(0, 10);
for (const id of ["search", "type", "tag"]) control(id).oninput = filter;
control("today").oninput = judge;
control("group").oninput = regroup;
control("zoom-in").onclick = () => map.zoom(1.5);
control("zoom-out").onclick = () => map.zoom(1 / 1.5);
control("fit").onclick = () => map.fit();
control("list").onpointerover = (event) => map.hover(event.target.closest(".row")?.concept ?? null);
control("list").onpointerleave = () => map.hover(null);
control("search").onkeydown = (event) => {
  if (event.key === "Enter") control("list").firstChild?.click();
};
onhashchange = select;
onkeydown = (event) => {
  if (event.key === "Escape") location.hash = "";
  if (event.key === "/" && event.target.tagName !== "INPUT") {
    event.preventDefault();
    control("search").focus();
  }
};
judge();
regroup();
