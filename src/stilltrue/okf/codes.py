"""Every code of the audit. A code keeps its meaning for good, since baselines and settings name it."""

from stilltrue.model.findings import Explanation, Severity

_ERROR, _WARNING, _NOTE = Severity.ERROR, Severity.WARNING, Severity.NOTE

CODES = {
    "frontmatter-missing": Explanation(
        _ERROR,
        "The file does not start with a frontmatter block.",
        "Every `.md` file but `index.md` and `log.md` is a concept, which needs frontmatter (spec 11).",
        "Start the file with `---`, `type: ...` and `---`, each on its own line, or list it in `.okfignore`.",
    ),
    "frontmatter-invalid": Explanation(
        _ERROR,
        "The frontmatter is not a YAML mapping that can be read.",
        "No consumer can tell who wrote or checked the concept, so it counts as unverified (spec 11).",
        "Mend the YAML at this place.",
    ),
    "type-missing": Explanation(
        _ERROR,
        "The frontmatter has no `type`.",
        "`type` is the one key that every concept must have (spec 4.1).",
        "Add a line such as `type: Reference`.",
    ),
    "encoding": Explanation(
        _ERROR,
        "The file is not UTF-8.",
        "Concepts are UTF-8 (spec 4). Other consumers reject or garble any other encoding.",
        "Save it as UTF-8.",
    ),
    "file-unreadable": Explanation(
        _ERROR,
        "The file cannot be read, or is past a limit.",
        "Nothing is known about a file that was not read, so the audit cannot pass it.",
        "Make it a readable file within the limits, or list it in `.okfignore`.",
    ),
    "bundle-empty": Explanation(
        _ERROR,
        "There is no concept to audit.",
        "An audit of the wrong folder would otherwise pass for ever.",
        "Name the bundle's folder, check the ignore rules, or start one with `stilltrue okf init`.",
    ),
    "policy": Explanation(
        _ERROR,
        "A concept falls short of a policy in the settings.",
        "An `[[audit.policy]]` states how far the concepts that it selects must be trusted.",
        "Review the concept and record that in `verified`, or change the policy.",
    ),
    "actor-near-miss": Explanation(
        _WARNING,
        "An actor was probably meant as `human:` or `process:`.",
        "Tiers key off the exact prefix (spec 7), so a typo turns a person's review into a machine's.",
        "Correct the prefix.",
    ),
    "actor-invalid": Explanation(
        _WARNING,
        "An actor follows no convention, or an actor rule rejects its id.",
        "A check is worth only as much as the knowledge of who made it (spec 7).",
        "Write `human:ID`, `process:ID` or `PRODUCER/VERSION`, with a real id.",
    ),
    "key-near-miss": Explanation(
        _WARNING,
        "A key looks like a misspelt key of the spec.",
        "Consumers ignore unknown keys, so a misspelt review or expiry silently has no effect.",
        "Correct the key.",
    ),
    "stored-trust": Explanation(
        _WARNING,
        "The frontmatter stores a judgment, such as `trusted` or a numeric `confidence`.",
        "A stored score does not say whose opinion it is, and stays the same when the text changes.",
        "Remove it, and record who checked the concept and when in `verified`.",
    ),
    "verified-malformed": Explanation(
        _WARNING,
        "`verified` is not a list of `{ by, at }` events.",
        "An entry without an actor counts for nothing, and one without a time cannot be aged (spec 5.2).",
        "Write `verified: { by: human:ID, at: 2026-06-30T14:00:00Z }`.",
    ),
    "verified-in-future": Explanation(
        _WARNING,
        "A verification is dated in the future.",
        "It has not happened, and it hides every edit made before that date.",
        "Put in the time of the check, or remove the entry.",
    ),
    "generated-malformed": Explanation(
        _WARNING,
        "`generated` is not a `{ by, at }` mapping.",
        "It says who wrote the text and when, which shows whether a check still covers it (spec 5.2).",
        "Write `generated: { by: ACTOR, at: 2026-06-30T14:00:00Z }`.",
    ),
    "date-invalid": Explanation(
        _WARNING,
        "A date cannot be read.",
        "An unreadable date decides nothing: a concept with such a `stale_after` never expires (spec 5).",
        "Write a real date as `2026-06-30T14:00:00Z`.",
    ),
    "stale": Explanation(
        _WARNING,
        "The concept is past its `stale_after`.",
        "Its author said not to rely on it from that instant, whatever its tier (spec 5.5).",
        "Check it again and move `stale_after`, or set `status: deprecated`.",
    ),
    "changed-since-verified": Explanation(
        _WARNING,
        "The content changed after the last check of the tier that it holds.",
        "The check still counts towards the tier, but it covered another text.",
        "Review the change and add a `verified` entry.",
    ),
    "source-changed": Explanation(
        _WARNING,
        "A source changed after the last check.",
        "The concept was confirmed against an older state of that source.",
        "Check the concept against the source and add a `verified` entry.",
    ),
    "source-stale": Explanation(
        _WARNING,
        "The concept rests on one that is stale or deprecated.",
        "What is derived from expired knowledge may have expired with it, however fresh its own date.",
        "Renew that concept, or point `sources` at its successor.",
    ),
    "source-malformed": Explanation(
        _WARNING,
        "A `sources` entry or `usage_window` is not in the spec's form.",
        "Consumers cannot follow a source without `resource`, or tell two with one id apart (spec 5.1).",
        "Write each entry as `{ id: KEY, resource: URL_OR_PATH }`, with its own id.",
    ),
    "footnote-unmatched": Explanation(
        _WARNING,
        "A footnote's label is no `sources[].id`.",
        "The label is what ties a claim to its source (spec 5.1), so this claim has none.",
        "Add a source with that id, or correct the label.",
    ),
    "field-invalid": Explanation(
        _WARNING,
        "`title`, `description`, `resource`, `tags` or `status` has a value that the spec does not allow.",
        "Consumers drop or misread it. An unknown `status` is taken as current (spec 4.1, 5.4).",
        "Use the form that the spec gives.",
    ),
    "computation-invalid": Explanation(
        _WARNING,
        "The contract of an Attested Computation is incomplete or ambiguous.",
        "A consumer cannot tell what to run, or attest that it ran (spec 10). The audit runs nothing.",
        "Give `runtime`, typed `parameters`, and one computation: a code block or a file.",
    ),
    "link-broken": Explanation(
        _WARNING,
        "A link or path names nothing in the bundle.",
        "The spec tolerates it (6.1), but readers reach a dead end, and trust cannot follow a lost source.",
        "Correct the path, or write what it names.",
    ),
    "path-unsafe": Explanation(
        _WARNING,
        "A symbolic link or archive member leaves the bundle, loops or leads nowhere.",
        "It is not followed, since a bundle must not make its reader open other files.",
        "Replace it with a file inside the bundle, or remove it.",
    ),
    "index-invalid": Explanation(
        _WARNING,
        "An `index.md` has frontmatter other than the root's `okf_version`.",
        "The name is reserved for listings (spec 8), so what its frontmatter records is not read.",
        "Remove the frontmatter, or move the concept to a file of another name.",
    ),
    "log-invalid": Explanation(
        _WARNING,
        "A `log.md` has a date heading that is not `YYYY-MM-DD`, or is not newest first.",
        "Consumers read the history by its date headings (spec 9).",
        "Write `## 2026-06-30`, with the newest date first.",
    ),
    "self-verified": Explanation(
        _NOTE,
        "The only verifier is the author.",
        "It counts towards the tier, but nobody else has looked.",
        "Have someone else check it.",
    ),
    "expiring": Explanation(
        _NOTE,
        "The concept will soon be stale.",
        "Checking it now keeps it, and what rests on it, in use.",
        "Check it again and move `stale_after`.",
    ),
    "source-weaker": Explanation(
        _NOTE,
        "The concept rests on one of a lower tier.",
        "A review that relied on unchecked material is no stronger than that material.",
        "Have the last concept of the chain checked.",
    ),
    "footnote-undefined": Explanation(
        _NOTE,
        "A footnote names a source but has no definition.",
        "Markdown viewers show it as bare brackets.",
        "Add a line `[^ID]: TITLE`.",
    ),
    "computation-unattested": Explanation(
        _NOTE,
        "An Attested Computation has no `executor` or no `attester`.",
        "Without both, no run of it can be attested (spec 10.2).",
        "Add it, with a `resource`.",
    ),
    "link-outside": Explanation(
        _NOTE,
        "A link or path names a file of the project that is outside the bundle.",
        "It breaks when the bundle is shipped alone, and the audit does not read what it names.",
        "Use a URL, or mirror the file under `references/`.",
    ),
    "index-incomplete": Explanation(
        _NOTE,
        "An `index.md` leaves out a concept of its folder.",
        "An agent that finds its way by the index never sees that concept (spec 8).",
        "Run `stilltrue okf index`.",
    ),
    "legacy-form": Explanation(
        _NOTE,
        "The concept uses `timestamp` or `# Citations` of OKF v0.1.",
        "v0.2 replaces them with `generated` and `sources` (spec 13.1). `timestamp` is still read.",
        "Run `stilltrue okf migrate`.",
    ),
    "version-unknown": Explanation(
        _NOTE,
        "The bundle declares an OKF version that this release does not know.",
        "It is read as v0.2 (spec 12), so the rules of that version are not checked.",
        'Write `okf_version: "0.2"`, or upgrade stilltrue.',
    ),
}
