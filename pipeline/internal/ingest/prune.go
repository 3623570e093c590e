package ingest

import (
	"context"
	"sync"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A Pruner passes over the folders of a lake that a filter rules out by their names. A file's own column
// wins over its folder's, so the pruner first looks at the columns of one file that it would pass over.
type Pruner struct {
	Sniffer Sniffer
	Query   *query.Query
	Env     *location.Env
	// OwnColumns are the columns of that file, once a folder has been ruled out.
	OwnColumns []string

	look sync.Once
}

// Excludes reports whether a folder need not be read.
func (p *Pruner) Excludes(ctx context.Context, folder string) bool {
	if !p.Query.Excludes(folder, nil) {
		return false
	}
	p.look.Do(func() { p.OwnColumns = p.columnsIn(ctx, folder) })
	return p.Query.Excludes(folder, p.OwnColumns)
}

// columnsIn returns none if the folder cannot be read: a job needs no right to the partitions that it does not ask for.
func (p *Pruner) columnsIn(ctx context.Context, folder string) []string {
	unpruned := *p.Env
	unpruned.Excludes, unpruned.Logger = nil, zerolog.Nop()
	files, err := location.OpenInputs(ctx, &unpruned, []string{location.ArchiveAround(folder)}, nil)
	if err != nil {
		return nil
	}
	defer files.Close()
	columns, _ := p.Sniffer.FindColumns(ctx, files)
	return columns
}
