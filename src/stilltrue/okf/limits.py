"""What the audit refuses to read. docs/audit.md states each of these."""

FILE_BYTES = 10_000_000
FRONTMATTER_CHARACTERS = 500_000
YAML_DEPTH = 200
YAML_ALIAS_EVENTS = 10_000
ARCHIVE_MEMBERS = 200_000
ARCHIVE_BYTES = 500_000_000
SKIPPED_ENTRIES = 20_000
"""How many entries of ignored folders are looked at, to count the files that are skipped."""
FINDINGS_OF_A_CODE = 1000
"""In one file."""
DIFF_LINES = 200
DIFF_SPAN = 5000
"""From the first changed line to the last."""
CHAIN_LENGTH = 32
