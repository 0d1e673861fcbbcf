"""Small bundles for the audit's tests."""

TODAY = "2026-07-01"
DANA = "verified: { by: human:dana, at: 2026-06-02T00:00:00Z }"
NIGHTLY = "verified: { by: process:nightly, at: 2026-06-02T00:00:00Z }"


def concept(*lines, body="Text.\n", type="Note"):
    """A concept's text. `type` is on line 2, and the further lines start on line 3."""
    return "\n".join(("---", f"type: {type}", *lines, "---", body))


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def codes(result):
    return [finding.code for finding in result.findings]


def only(result, code):
    (finding,) = (finding for finding in result.findings if finding.code == code)
    return finding
