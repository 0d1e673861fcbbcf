// Derives trust from the recorded facts, at the instant that the viewer chooses.

const TIERS = ["unverified", "machine-confirmed", "human-reviewed"];

function connect(concepts) {
  const byId = new Map(concepts.map((concept) => [concept.id, concept]));
  const known = (ids, self) => [...new Set(ids)].map((id) => byId.get(id)).filter((c) => c && c !== self);
  for (const concept of concepts) {
    concept.folder = concept.id.split("/").slice(0, -1).join("/");
    concept.backlinks = [];
    concept.dependents = [];
  }
  for (const concept of concepts) {
    concept.linked = known(concept.links, concept);
    concept.restsOn = known(concept.sources.map((source) => source.concept), concept);
    for (const other of concept.linked) other.backlinks.push(concept);
    for (const other of concept.restsOn) other.dependents.push(concept);
  }
  for (const concept of concepts) {
    concept.near = new Set([concept.linked, concept.backlinks, concept.restsOn, concept.dependents].flat());
  }
  return byId;
}

function derive(concepts, now) {
  for (const concept of concepts) {
    const byHuman = concept.verified.some((event) => event.human);
    concept.tier = concept.ruledTier ?? TIERS[byHuman ? 2 : concept.verified.length ? 1 : 0];
    concept.stale = concept.staleAfter !== null && now >= Date.parse(concept.staleAfter);
    concept.weakest = concept.staleSource = null;
  }
  // Lowest tier first, so that each concept is claimed by the weakest one that it rests on.
  for (const tier of TIERS) spread(concepts.filter((concept) => concept.tier === tier), "weakest");
  spread(concepts.filter((concept) => concept.stale || concept.status === "deprecated"), "staleSource");
}

// Marks the origins, and whatever rests on them at any depth, with the origin.
function spread(origins, mark) {
  const queue = origins.filter((origin) => !origin[mark]);
  for (const origin of queue) origin[mark] = origin;
  for (const concept of queue) {
    for (const dependent of concept.dependents) {
      if (dependent[mark]) continue;
      dependent[mark] = concept[mark];
      queue.push(dependent);
    }
  }
}
