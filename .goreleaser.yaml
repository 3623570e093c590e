version: 2
project_name: showdown
builds:
  - main: ./cmd/showdown
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{.Version}}"]
    targets: [linux_amd64_v1, linux_arm64, darwin_amd64_v1, darwin_arm64, windows_amd64_v1]
archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs]
release:
  github: {owner: showdown, name: showdown}
changelog:
  disable: true
