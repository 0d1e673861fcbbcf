// Gives each group a disc, and each concept a seat in it. There is no simulation to wait for:
// the same bundle always gives the same picture, and no two concepts overlap.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPACING = 34;
const GAP = 46;

function layOut(concepts, nameOf) {
  const byName = new Map();
  for (const concept of concepts) {
    const name = nameOf(concept);
    if (!byName.has(name)) byName.set(name, { name, members: [], x: 0, y: 0 });
    concept.group = byName.get(name);
    concept.group.members.push(concept);
  }
  const groups = [...byName.values()].sort((a, b) => b.members.length - a.members.length);
  for (const group of groups) group.radius = SPACING * (Math.sqrt(group.members.length) + 0.45);
  pack(groups);
  groups.forEach(seat);
  untangle(groups);
  return groups;
}

// Largest first, each at the first free place on a spiral that is wider than it is tall.
function pack(groups) {
  const placed = [];
  let step = 0;
  for (const group of groups) {
    const collides = (other) => Math.hypot(other.x - group.x, other.y - group.y) < other.radius + group.radius + GAP;
    // A smaller disc may fit a gap that was passed over. With many groups, looking again costs too much.
    if (placed.length < 60) step = 0;
    while (placed.some(collides)) {
      const distance = 18 * Math.sqrt(++step);
      group.x = 1.15 * distance * Math.cos(step * GOLDEN_ANGLE);
      group.y = distance * Math.sin(step * GOLDEN_ANGLE);
    }
    placed.push(group);
  }
}

// A sunflower, with the best connected concepts in the middle.
function seat(group) {
  group.members.sort((a, b) => b.near.size - a.near.size);
  group.members.forEach((concept, position) => {
    const distance = group.members.length > 1 ? SPACING * Math.sqrt(position + 0.5) : 0;
    concept.x = group.x + distance * Math.cos(position * GOLDEN_ANGLE);
    concept.y = group.y + distance * Math.sin(position * GOLDEN_ANGLE);
  });
}

// Swaps seats within a group wherever that shortens the edges, for a bounded amount of work.
function untangle(groups) {
  const length = (concept, from, partner) => {
    let sum = 0;
    for (const other of concept.near) {
      if (other !== partner) sum += Math.sqrt((other.x - from.x) ** 2 + (other.y - from.y) ** 2);
    }
    return sum;
  };
  let work = 0;
  for (let round = 1; round <= 120 && work < 1e6; round++) {
    for (const { members } of groups) {
      members.forEach((a, position) => {
        const b = members[(position + round * 7919) % members.length];
        work += 1 + a.near.size + b.near.size;
        if (length(a, b, b) + length(b, a, a) < length(a, a, b) + length(b, b, a)) {
          [a.x, a.y, b.x, b.y] = [b.x, b.y, a.x, a.y];
        }
      });
    }
  }
}
