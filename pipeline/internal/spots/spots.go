// Package spots adds equities to a table whose neighbouring rows play each other.
//
//	read in order ─▶ gather ─▶ N × check ─▶ spool … spool ─▶ N × count ─▶ sink
//
// All spots are checked before any is counted. So a mistake in the last row costs no hours,
// the types of the columns are known before the first row is written, and progress has a total.
//
// Read spot.go first, then gather.go and check.go for the first pass, and solve.go and cells.go for the second.
package spots

import (
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/meter"
)

// Config describes a job.
type Config struct {
	// Game is nil if each spot has its own game.
	Game  *deal.Game
	Exact bool
	// Percentages spells the shares for people to read.
	Percentages bool

	Workers int
	// Memory is for the spots that wait and for the cache, together.
	Memory  int
	Scratch func() (disk.File, error)
	Meter   *meter.Meter
}

// A Table is filled by Read. Then come Write and Close.
type Table struct {
	config Config
	spool  disk.Spool
	parts  int64 // of all spots' jobs
}

// New returns an empty table.
func New(config Config) *Table {
	return &Table{config: config, spool: disk.Spool{MaxHeld: min(config.Memory/4, 16<<20), Scratch: config.Scratch}}
}

// Close frees the memory and the scratch file.
func (t *Table) Close() { t.spool.Close() }
