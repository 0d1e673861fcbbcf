"""Files, encodings and folders of the machine that the tool runs on."""
