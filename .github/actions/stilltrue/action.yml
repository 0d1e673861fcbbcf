name: stilltrue
description: Audit an OKF bundle, or fact-check documents, with findings shown as annotations.
inputs:
  command:
    description: audit or check.
    default: audit
  paths:
    description: The bundle to audit, or the files and folders to check, one to a line.
    default: ""
  strict:
    description: For audit, true to fail on warnings too.
    default: "false"
  evidence:
    description: For check, files and folders of evidence, one to a line.
    default: ""
  sources:
    description: For check, the only sources to use, with commas between them.
    default: ""
  judge:
    description: For check, the judge. The default downloads a model; rules does not.
    default: ""
  changed-since:
    description: For check, a git revision. Only claims that differ from it are checked.
    default: ""
  allow-undecided:
    description: For check, true to pass a document of which no claim could be decided.
    default: "true"
  format:
    description: github, sarif, json or text.
    default: github
  output:
    description: A file for the report. Without one, it is printed.
    default: ""
runs:
  using: composite
  steps:
    - name: Install stilltrue
      shell: bash
      run: |
        python3 -I -m venv "$RUNNER_TEMP/stilltrue"
        "$RUNNER_TEMP/stilltrue/bin/pip" install --quiet "$GITHUB_ACTION_PATH/../../.."
    - name: Run stilltrue
      shell: bash
      # Inputs travel in the environment, so that no shell ever reads them as code.
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_EVIDENCE: ${{ inputs.evidence }}
        INPUT_SOURCES: ${{ inputs.sources }}
        INPUT_JUDGE: ${{ inputs.judge }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_ALLOW_UNDECIDED: ${{ inputs.allow-undecided }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
      run: PATH="$RUNNER_TEMP/stilltrue/bin:$PATH" bash "$GITHUB_ACTION_PATH/run.sh"
