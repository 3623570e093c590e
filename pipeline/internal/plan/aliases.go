package plan

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/alias"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

const maxAliasesSize = 1 << 20

// readAliases reads the CSV files of --aliases, whose lines are alias,name.
func (o *Options) readAliases(ctx context.Context, env *location.Env) (alias.Table, error) {
	if disk.IsDir(o.Aliases) {
		return alias.Table{}, &fault.Input{Source: o.Aliases, Reason: "that is a folder"}
	}
	var list alias.List
	size := 0
	err := ingest.ReadSideFile(ctx, env, o.Aliases, func(file io.Reader) error {
		text, err := codec.ReadText(file, o.Encoding, maxAliasesSize)
		switch size += len(text); {
		case errors.Is(err, codec.ErrNotText):
			err = fmt.Errorf("the aliases must be CSV, and %w", err)
		case size > maxAliasesSize:
			err = errors.New("the aliases are longer than the limit of 1 MiB")
		case err == nil:
			err = codec.ReadPairs(text, [2]string{"alias", "name"}, list.Add)
		}
		if inLine, ok := errors.AsType[*record.Error](err); ok {
			return fault.InputOf(o.Aliases, inLine.Line, err)
		}
		if err == nil || fault.IsFetch(err) {
			return err
		}
		return fault.InputOf(o.Aliases, 0, err)
	})
	if err != nil {
		return alias.Table{}, err
	}
	aliases, line, err := list.Table()
	if err != nil {
		return aliases, fault.InputOf(o.Aliases, line, err)
	}
	return aliases, nil
}
