version: 2
project_name: rocheck

before:
  hooks:
    - go run ./internal/manual/generate manual rocheck.1 rocheck.bash rocheck.zsh rocheck.fish
    - gzip -9nf manual/rocheck.1

builds:
  - &build
    id: rocheck
    main: ./cmd/rocheck
    binary: rocheck
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/rocheck/rocheck/internal/cli.version=v{{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"
  - <<: *build
    id: rocheck-desk
    main: ./cmd/rocheck-desk
    binary: rocheck-desk

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, SECURITY.md, docs/*, examples/*, manual/*]

sboms:
  - artifacts: archive
    args: [$artifact, --output, spdx-json=$document]
    env: [SYFT_CHECK_FOR_APP_UPDATE=false]

# A formula, not a cask: macOS would quarantine a cask's binaries, which are not signed.
brews:
  - directory: Formula
    repository: { name: homebrew-tap } # it must have a name, though nothing is sent there
    skip_upload: true
    homepage: '{{ trimsuffix .GitURL ".git" }}'
    description: Linter for the shell commands of coding agents
    license: MIT
    extra_install: |
      man1.install "manual/rocheck.1.gz"
      bash_completion.install "manual/rocheck.bash" => "rocheck"
      zsh_completion.install "manual/rocheck.zsh" => "_rocheck"
      fish_completion.install "manual/rocheck.fish"
    test: |
      (testpath/"project").mkpath
      assert_equal "allow\n", shell_output("#{bin}/rocheck check -C project pwd")

nfpms:
  - formats: [deb, rpm]
    homepage: '{{ trimsuffix .GitURL ".git" }}'
    maintainer: The rocheck authors
    description: |-
      linter for the shell commands of coding agents
      Lets an agent's reads and routine work run without a prompt, and forces
      a prompt before work is lost or a secret leaks.
    license: MIT
    section: devel
    recommends: [git]
    suggests: [bubblewrap, ripgrep, strace, zsh]
    contents:
      - { src: manual/rocheck.1.gz, dst: /usr/share/man/man1/rocheck.1.gz }
      - { src: manual/rocheck.bash, dst: /usr/share/bash-completion/completions/rocheck }
      - { src: manual/rocheck.zsh, dst: /usr/share/zsh/vendor-completions/_rocheck, packager: deb }
      - { src: manual/rocheck.zsh, dst: /usr/share/zsh/site-functions/_rocheck, packager: rpm }
      - { src: manual/rocheck.fish, dst: /usr/share/fish/vendor_completions.d/rocheck.fish }
      - { src: LICENSE, dst: /usr/share/doc/rocheck/copyright }
      - { src: README.md, dst: /usr/share/doc/rocheck/README.md }
      - { src: SECURITY.md, dst: /usr/share/doc/rocheck/SECURITY.md }
      - { src: docs, dst: /usr/share/doc/rocheck/docs, type: tree }
      - { src: examples, dst: /usr/share/doc/rocheck/examples, type: tree }
