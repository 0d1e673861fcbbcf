// The rows of the list, and the panel that shows one concept.

const addressOf = (concept) => `#${encodeURIComponent(concept.id)}`;
const dot = (tone) => element("span", { className: `dot ${tone}` });
const badge = (tone, text = tone) => element("span", { className: `badge ${tone}` }, text);
const conceptLink = (concept, label = concept.title) => element("a", { href: addressOf(concept) }, label);
const when = (instant) => instant?.replace("T", " ").replace(/( 00:00)?:[\d.]+Z$/, "") ?? "undated";

function row(concept) {
  const name = element("span", { className: "name" }, element("span", {}, concept.title), element("small", {}, concept.id));
  const warning = (concept.stale && badge("stale")) || (concept.changed && badge("changed"));
  const properties = { className: "row", href: addressOf(concept), title: concept.tier, concept };
  return element("a", properties, dot(concept.tier), name, warning);
}

// Rows come a page at a time, so that a long list costs nothing until it is read.
function rows(concepts, from = 0) {
  const end = from + 100;
  const made = concepts.slice(from, end).map(row);
  if (concepts.length <= end) return made;
  const more = element("button", { className: "more" }, `Show more (${concepts.length - end} left)`);
  more.onclick = () => more.replaceWith(...rows(concepts, end));
  return [...made, more];
}

function panel(concept, byId) {
  const section = (heading, children, count = children.length) =>
    count ? [element("h3", {}, `${heading} (${count})`), ...children] : [];
  const related = (heading, concepts) => section(heading, rows(concepts), concepts.length);
  const link = (target, label) => {
    const other = linkedConcept(concept, target, byId);
    return other ? conceptLink(other, label) : webLink(target, label);
  };
  return [
    element("a", { className: "close", href: "#", ariaLabel: "Close" }, "×"),
    element("small", {}, [concept.type, concept.id].filter(Boolean).join(" · ")),
    element("h2", {}, concept.title),
    element("div", { className: "badges" }, badges(concept)),
    element("p", {}, concept.description),
    element("dl", {}, facts(concept)),
    ...section("Findings", concept.findings.map(finding)),
    ...(concept.diff ? [element("h3", {}, "Changes since verified"), changes(concept.diff)] : []),
    ...section("Sources", concept.sources.map((entry) => source(entry, byId))),
    ...related("Backlinks", concept.backlinks),
    ...related("Source of", concept.dependents),
    ...related("Links to", concept.linked),
    ...(concept.body.trim() ? [element("h3", {}, "Text"), markdown(concept.body, link)] : []),
  ];
}

function badges(concept) {
  return [
    badge(concept.tier),
    concept.stale && badge("stale"),
    !concept.expiryKnown && badge("changed", "freshness unknown"),
    concept.changed && badge("changed", "changed since verified"),
    concept.status !== "stable" && badge("", concept.status),
  ];
}

function facts(concept) {
  const { weakest, staleSource, generated } = concept;
  const event = ({ by, at }) => `${by ?? "unknown"}, ${when(at)}`;
  return [
    ["Effective tier", weakest.tier !== concept.tier && [`${weakest.tier}: rests on `, conceptLink(weakest)]],
    ["Outdated source", staleSource && staleSource !== concept && conceptLink(staleSource)],
    ["Generated", generated && event(generated)],
    ...concept.verified.map((verification) => ["Verified", event(verification)]),
    ["Stale after", concept.staleAfter && when(concept.staleAfter)],
    ["Tags", concept.tags.join(", ")],
  ].flatMap(([name, value]) => (value ? [element("dt", {}, name), element("dd", {}, value)] : []));
}

function finding({ code, message }) {
  return element("p", { className: "finding" }, element("code", {}, code), " ", inline(message, webLink));
}

function changes(diff) {
  const tones = { "+": "added", "-": "removed" };
  const lines = diff.split("\n").slice(2).map((line) => element("div", { className: tones[line[0]] ?? "" }, line));
  return element("pre", { className: "diff" }, lines);
}

function source(entry, byId) {
  if (byId.has(entry.concept)) return row(byId.get(entry.concept));
  return element("p", { className: "source" }, webLink(entry.resource, entry.title || entry.resource));
}

function linkedConcept(concept, target, byId) {
  try {
    const base = `bundle:/${concept.id.split("/").map(encodeURIComponent).join("/")}.md`;
    const address = new URL(target, base);
    const id = decodeURIComponent(address.pathname).slice(1).replace(/\.md$/, "");
    return address.protocol === "bundle:" ? byId.get(id) : undefined;
  } catch {
    return undefined;
  }
}
