name: rocheck
description: Fail when a pull request loosens what a coding agent may run, or breaks a verdict that you rely on
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: Corpus files or folders, separated by spaces or lines
    default: ""
  policy:
    description: The policy file; by default the repository's .rocheck.toml, if it has one
    default: ""
  profile:
    description: standard or strict
    default: standard
  execute:
    description: If true, also run each allowed case in a sandbox (Ubuntu runners only)
    default: "false"
  checks:
    description: Which of test, lint and diff to run
    default: test lint diff
  base:
    description: The revision to compare with; by default what the pull request would be merged into
    default: ""
  label:
    description: The label that lets a pull request loosen; empty for none
    default: rocheck-allow-loosening
  allow-loosening:
    description: If true, report what loosens as warnings, as the label does
    default: "false"

runs:
  using: composite
  steps:
    - name: Check the inputs, and find Go and the base
      id: prepare
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh" prepare
      env:
        ROCHECK_CHECKS: ${{ inputs.checks }}
        ROCHECK_BASE: ${{ inputs.base }}
        ROCHECK_EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        ROCHECK_ALLOW: ${{ inputs.allow-loosening }}
        ROCHECK_LABELLED: ${{ inputs.label != '' && contains(github.event.pull_request.labels.*.name, inputs.label) }}

    # This changes PATH for the rest of the job, so it is only for a machine that has no Go at all.
    - if: steps.prepare.outputs.go == ''
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false

    # Built from the action's own source, so pinning the action pins rocheck.
    - name: Build rocheck
      id: build
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh" build
      env:
        ROCHECK_GO: ${{ steps.prepare.outputs.go }}

    # rocheck asks these which files a search would open. Without them such a search asks.
    - name: Install ripgrep and fd
      if: runner.environment == 'github-hosted' && runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -qq ripgrep fd-find

    - name: Install the sandbox
      if: inputs.execute == 'true'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -qq bubblewrap strace zsh apparmor-profiles
        # Ubuntu 24.04 gives user namespaces only to programs that have a profile.
        profile=/usr/share/apparmor/extra-profiles/bwrap-userns-restrict
        if [ -f "$profile" ]; then sudo apparmor_parser --replace "$profile"; fi

    # Each check is a step, since a step has room for ten annotations, and runs though another has failed.
    - name: Test the policy
      if: ${{ !cancelled() && steps.build.outcome == 'success' && contains(inputs.checks, 'test') }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh" test
      env:
        ROCHECK_PATHS: ${{ inputs.paths }}
        ROCHECK_POLICY: ${{ inputs.policy }}
        ROCHECK_PROFILE: ${{ inputs.profile }}
        ROCHECK_EXECUTE: ${{ inputs.execute }}
        ROCHECK_CHECKS: ${{ inputs.checks }}

    - name: Lint the agents' rules
      if: ${{ !cancelled() && steps.build.outcome == 'success' && contains(inputs.checks, 'lint') }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh" lint
      env:
        ROCHECK_PATHS: ${{ inputs.paths }}
        ROCHECK_POLICY: ${{ inputs.policy }}
        ROCHECK_BASE: ${{ steps.prepare.outputs.base }}
        ROCHECK_ALLOW: ${{ steps.prepare.outputs.allow }}

    - name: Compare with the base
      if: ${{ !cancelled() && steps.build.outcome == 'success' && contains(inputs.checks, 'diff') }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh" diff
      env:
        ROCHECK_PATHS: ${{ inputs.paths }}
        ROCHECK_POLICY: ${{ inputs.policy }}
        ROCHECK_PROFILE: ${{ inputs.profile }}
        ROCHECK_BASE: ${{ steps.prepare.outputs.base }}
        ROCHECK_ALLOW: ${{ steps.prepare.outputs.allow }}
        ROCHECK_LABEL: ${{ inputs.label }}
