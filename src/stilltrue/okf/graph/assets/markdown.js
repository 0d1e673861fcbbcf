// Shows a concept's Markdown. The bundle's text only ever becomes text nodes, so HTML in it stays text.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

function webLink(address, ...label) {
  if (!/^https?:\/\//i.test(address)) return element("span", { title: address }, ...label);
  return element("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, ...label);
}

const INLINE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<ticks>`{1,3})(?<code>.{1,500}?)\k<ticks>/,
    /\[\^(?<note>[^\]\s]{1,200})\]/,
    /!?\[(?<label>[^[\]]{0,500})\]\(<?(?<target>[^)\s>]{0,2000})>?(?: "[^"]{0,200}")?\)/,
    /\*\*(?<strong>.{1,500}?)\*\*/,
    /\*(?<emphasis>[^\s*][^*]{0,500})\*/,
    /(?<address>https?:\/\/[^\s<>]*[^\s<>.,;:)])/,
  ].map((pattern) => pattern.source).join("|"),
  "g",
);

// `link(target, label)` makes the element for a Markdown link.
function inline(text, link) {
  const parts = [];
  let done = 0;
  for (const found of text.matchAll(INLINE)) {
    const { escaped, code, note, label, target, strong, emphasis, address } = found.groups;
    parts.push(text.slice(done, found.index));
    done = found.index + found[0].length;
    if (escaped) parts.push(escaped);
    else if (code) parts.push(element("code", {}, code));
    else if (note) parts.push(element("sup", {}, `[${note}]`));
    else if (strong) parts.push(element("strong", {}, inline(strong, link)));
    else if (emphasis) parts.push(element("em", {}, inline(emphasis, link)));
    else if (address) parts.push(webLink(address, address));
    else parts.push(link(target, inline(label, link)));
  }
  return [...parts, text.slice(done)];
}

const ITEM = /^(\s*)([-*+]|\d+[.)])\s+(.*)/;
const STARTS_A_BLOCK = /^\s*(?:$|#{1,6}\s|```|~~~|[|>]|[-*+]\s|\d+[.)]\s|\[\^[^\]]+\]:)/;

function markdown(source, link) {
  const lines = source.split(/\r\n|\r|\n/);
  const article = element("article");
  let at = 0;
  const take = (belongs) => {
    const start = at;
    while (at < lines.length && belongs(lines[at])) at++;
    return lines.slice(start, at);
  };
  const wrapped = (first) => inline([first, ...take((line) => !STARTS_A_BLOCK.test(line))].join(" "), link);
  while (at < lines.length) {
    const line = lines[at++];
    let found;
    if (!line.trim()) continue;
    if ((found = line.match(/^\s*(`{3,}|~{3,})/))) {
      article.append(element("pre", {}, take((next) => !next.trim().startsWith(found[1])).join("\n")));
      at++;
    } else if ((found = line.match(/^(#{1,6})\s+(.*)/))) {
      article.append(element(found[1].length > 1 ? "h5" : "h4", {}, inline(found[2], link)));
    } else if (/^\s*\|/.test(line)) {
      article.append(table([line, ...take((next) => /^\s*\|/.test(next))], link));
    } else if (line.startsWith(">")) {
      const quoted = [line, ...take((next) => next.startsWith(">"))].map((next) => next.slice(1));
      article.append(element("blockquote", {}, inline(quoted.join(" "), link)));
    } else if ((found = line.match(ITEM))) {
      const marker = element("span", {}, /\d/.test(found[2]) ? found[2] : "•");
      const item = element("div", { className: "item" }, marker, element("span", {}, wrapped(found[3])));
      item.style.marginLeft = `${Math.min(found[1].length, 12) * 8}px`;
      article.append(item);
    } else if (line.startsWith("    ")) {
      const code = [line, ...take((next) => next.startsWith("    "))];
      article.append(element("pre", {}, code.map((next) => next.slice(4)).join("\n")));
    } else {
      article.append(element("p", {}, wrapped(line)));
    }
  }
  return article;
}

function table(lines, link) {
  const rows = lines.filter((line) => !/^[\s|:-]+$/.test(line)).map((line, position) => {
    const cells = line.trim().replace(/^\||\|$/g, "").split(/(?<!\\)\|/);
    return element("tr", {}, cells.map((cell) => element(position ? "td" : "th", {}, inline(cell.trim(), link))));
  });
  return element("table", {}, rows);
}
