package pipeline

import (
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"
)

func TestListsOfParquetInWhere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "in.parquet")
	must(t, parquet.WriteFile(path, taggedPlayers))
	expectLists(t, func() Config { return Config{Inputs: []string{path}} })
}
