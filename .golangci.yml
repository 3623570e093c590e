version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    # Which of the project's packages each may import.
    depguard:
      rules:
        # These import nothing of the project, but for the errors that name an option.
        leaves:
          list-mode: lax
          files: ["**/engine/*.go", "**/codec/option/*.go", "**/codec/value/*.go", "**/codec/internal/marks/*.go", "**/pipeline/internal/alias/*.go", "**/pipeline/internal/compress/*.go", "**/pipeline/internal/disk/*.go", "**/pipeline/internal/fault/*.go", "**/pipeline/internal/flow/*.go", "**/pipeline/internal/hosts/*.go", "**/pipeline/internal/meter/*.go", "**/pipeline/internal/offheap/*.go", "**/pipeline/internal/shuffle/*.go", "!$test"]
          deny: &project
            - pkg: github.com/showdown/showdown
              desc: see the layers in docs/architecture.md
          allow:
            - github.com/showdown/showdown/codec/option
        # A deal knows only cards and rules.
        deal:
          list-mode: lax
          files: ["**/engine/deal/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine$
        # Equities know only cards, rules and deals.
        equity:
          list-mode: lax
          files: ["**/engine/equity/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine$
            - github.com/showdown/showdown/engine/deal
        # Tournaments and written money know only deals and values.
        tournament-and-money:
          list-mode: lax
          files: ["**/engine/tournament/*.go", "**/codec/money/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine/deal
            - github.com/showdown/showdown/codec/value
        # Columns and records know no format.
        model:
          list-mode: lax
          files: ["**/codec/column/*.go", "**/codec/record/*.go", "**/codec/internal/lockstep/*.go", "**/codec/internal/native/*.go", "**/codec/internal/nested/*.go", "**/codec/internal/stream/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine
            - github.com/showdown/showdown/codec/column
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/codec/record
            - github.com/showdown/showdown/codec/value
            - github.com/showdown/showdown/codec/internal/lockstep
            - github.com/showdown/showdown/codec/internal/marks
        # No format knows another.
        formats:
          list-mode: lax
          files: ["**/codec/internal/format/**", "**/codec/internal/history/**", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine
            - github.com/showdown/showdown/codec/column
            - github.com/showdown/showdown/codec/money
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/codec/record
            - github.com/showdown/showdown/codec/value
            - github.com/showdown/showdown/codec/internal/format$
            - github.com/showdown/showdown/codec/internal/history$
            - github.com/showdown/showdown/codec/internal/lockstep
            - github.com/showdown/showdown/codec/internal/marks
            - github.com/showdown/showdown/codec/internal/nested
            - github.com/showdown/showdown/codec/internal/stream
        # The codec knows no pipeline.
        codec:
          list-mode: lax
          files: ["**/codec/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine
            - github.com/showdown/showdown/codec/
        # These know nothing of cards.
        tools:
          list-mode: lax
          files: ["**/pipeline/internal/budget/*.go", "**/pipeline/internal/kafka/*.go", "**/pipeline/internal/registry/*.go", "**/pipeline/internal/s3/*.go", "**/pipeline/internal/sorter/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/codec/column
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/pipeline/internal/disk
            - github.com/showdown/showdown/pipeline/internal/fault
            - github.com/showdown/showdown/pipeline/internal/flow
            - github.com/showdown/showdown/pipeline/internal/kafka
            - github.com/showdown/showdown/pipeline/internal/offheap
            - github.com/showdown/showdown/pipeline/internal/sorter
        # A question knows columns, but no format, no location and no sorter.
        question:
          list-mode: lax
          files: ["**/pipeline/internal/key/*.go", "**/pipeline/internal/query/*.go", "**/pipeline/internal/report/*.go", "**/pipeline/internal/total/*.go", "**/pipeline/internal/where/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine
            - github.com/showdown/showdown/codec/column
            - github.com/showdown/showdown/codec/money
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/codec/record
            - github.com/showdown/showdown/codec/value
            - github.com/showdown/showdown/pipeline/internal/alias
            - github.com/showdown/showdown/pipeline/internal/key
            - github.com/showdown/showdown/pipeline/internal/query
            - github.com/showdown/showdown/pipeline/internal/total
            - github.com/showdown/showdown/pipeline/internal/where
        # These know records, but no location and no sorter.
        records:
          list-mode: lax
          files: ["**/pipeline/internal/census/*.go", "**/pipeline/internal/generate/*.go", "**/pipeline/internal/page/*.go", "**/pipeline/internal/sink/*.go", "**/pipeline/internal/web/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine
            - github.com/showdown/showdown/codec/column
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/codec/record
            - github.com/showdown/showdown/codec/value
            - github.com/showdown/showdown/codec$
            - github.com/showdown/showdown/pipeline/internal/fault
            - github.com/showdown/showdown/pipeline/internal/flow
            - github.com/showdown/showdown/pipeline/internal/hosts
            - github.com/showdown/showdown/pipeline/internal/key
            - github.com/showdown/showdown/pipeline/internal/page
            - github.com/showdown/showdown/pipeline/internal/query
            - github.com/showdown/showdown/pipeline/internal/sink
        # An archive knows no location.
        archive:
          list-mode: lax
          files: ["**/pipeline/internal/archive/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/pipeline/internal/compress
            - github.com/showdown/showdown/pipeline/internal/fault
        # A location knows no format and no stage.
        location:
          list-mode: lax
          files: ["**/pipeline/internal/location/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/pipeline/internal/archive
            - github.com/showdown/showdown/pipeline/internal/compress
            - github.com/showdown/showdown/pipeline/internal/disk
            - github.com/showdown/showdown/pipeline/internal/fault
            - github.com/showdown/showdown/pipeline/internal/kafka
            - github.com/showdown/showdown/pipeline/internal/s3
            - github.com/showdown/showdown/pipeline/internal/sink
            - github.com/showdown/showdown/pipeline/internal/sorter
        # Reading knows nothing of ranking.
        reading:
          list-mode: lax
          files: ["**/pipeline/internal/ingest/*.go", "**/pipeline/internal/tail/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine
            - github.com/showdown/showdown/codec/column
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/codec/record
            - github.com/showdown/showdown/codec/value
            - github.com/showdown/showdown/codec$
            - github.com/showdown/showdown/pipeline/internal/compress
            - github.com/showdown/showdown/pipeline/internal/disk
            - github.com/showdown/showdown/pipeline/internal/fault
            - github.com/showdown/showdown/pipeline/internal/flow
            - github.com/showdown/showdown/pipeline/internal/ingest
            - github.com/showdown/showdown/pipeline/internal/kafka
            - github.com/showdown/showdown/pipeline/internal/key
            - github.com/showdown/showdown/pipeline/internal/location
            - github.com/showdown/showdown/pipeline/internal/meter
            - github.com/showdown/showdown/pipeline/internal/query
            - github.com/showdown/showdown/pipeline/internal/sink
        # Ranking knows nothing of where records come from.
        ranking:
          list-mode: lax
          files: ["**/pipeline/internal/ranking/*.go", "**/pipeline/internal/live/*.go", "**/pipeline/internal/results/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine
            - github.com/showdown/showdown/codec/column
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/codec/record
            - github.com/showdown/showdown/codec/value
            - github.com/showdown/showdown/pipeline/internal/budget
            - github.com/showdown/showdown/pipeline/internal/disk
            - github.com/showdown/showdown/pipeline/internal/fault
            - github.com/showdown/showdown/pipeline/internal/flow
            - github.com/showdown/showdown/pipeline/internal/key
            - github.com/showdown/showdown/pipeline/internal/meter
            - github.com/showdown/showdown/pipeline/internal/page
            - github.com/showdown/showdown/pipeline/internal/query
            - github.com/showdown/showdown/pipeline/internal/ranking
            - github.com/showdown/showdown/pipeline/internal/sink
            - github.com/showdown/showdown/pipeline/internal/sorter
            - github.com/showdown/showdown/pipeline/internal/total
            - github.com/showdown/showdown/pipeline/internal/where
        # Spots and scores are read in order and written, with no sorter and no location.
        in-order:
          list-mode: lax
          files: ["**/pipeline/internal/relay/*.go", "**/pipeline/internal/spots/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine
            - github.com/showdown/showdown/codec/column
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/codec/record
            - github.com/showdown/showdown/codec/value
            - github.com/showdown/showdown/pipeline/internal/disk
            - github.com/showdown/showdown/pipeline/internal/fault
            - github.com/showdown/showdown/pipeline/internal/flow
            - github.com/showdown/showdown/pipeline/internal/ingest
            - github.com/showdown/showdown/pipeline/internal/key
            - github.com/showdown/showdown/pipeline/internal/meter
            - github.com/showdown/showdown/pipeline/internal/query
            - github.com/showdown/showdown/pipeline/internal/sink
        # These span the stages, but do not know each other.
        across-stages:
          list-mode: lax
          files: ["**/pipeline/internal/checkpoint/*.go", "**/pipeline/internal/cluster/*.go", "!$test"]
          deny: *project
          allow:
            - github.com/showdown/showdown/engine
            - github.com/showdown/showdown/codec/column
            - github.com/showdown/showdown/codec/option
            - github.com/showdown/showdown/codec/record
            - github.com/showdown/showdown/codec/value
            - github.com/showdown/showdown/pipeline/internal/alias
            - github.com/showdown/showdown/pipeline/internal/disk
            - github.com/showdown/showdown/pipeline/internal/fault
            - github.com/showdown/showdown/pipeline/internal/ingest
            - github.com/showdown/showdown/pipeline/internal/kafka
            - github.com/showdown/showdown/pipeline/internal/key
            - github.com/showdown/showdown/pipeline/internal/live
            - github.com/showdown/showdown/pipeline/internal/location
            - github.com/showdown/showdown/pipeline/internal/meter
            - github.com/showdown/showdown/pipeline/internal/query
            - github.com/showdown/showdown/pipeline/internal/ranking
            - github.com/showdown/showdown/pipeline/internal/shuffle
            - github.com/showdown/showdown/pipeline/internal/sink
            - github.com/showdown/showdown/pipeline/internal/sorter
            - github.com/showdown/showdown/pipeline/internal/tail
            - github.com/showdown/showdown/pipeline/internal/total
    gocritic:
      # It objects to the reuse of buffers, which hot paths are built on.
      disabled-checks: [appendAssign]
    errcheck:
      # Files that are only read, or whose writes were already synced.
      exclude-functions:
        - (*os.File).Close
        - (io.Closer).Close
  exclusions:
    rules:
      # Methods that implement a documented interface of an internal package.
      - path: internal/
        text: "exported: exported method"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
