package pipeline

import (
	"context"
	"errors"
	"io"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// readAliases reads the file of --aliases.
func (c *Config) readAliases(ctx context.Context, env *location.Env) (aliases codec.Aliases, err error) {
	if disk.IsDir(c.Aliases) {
		return aliases, &InputError{Source: c.Aliases, Reason: "that is a folder"}
	}
	reader := codec.AliasReader{Encoding: c.Encoding}
	err = ingest.ReadSideFile(ctx, env, c.Aliases, func(file io.Reader) error { return c.inAliases(reader.Add(file)) })
	if err != nil {
		return aliases, err
	}
	aliases, err = reader.Aliases()
	return aliases, c.inAliases(err)
}

// inAliases names the file in an error of its content.
func (c *Config) inAliases(err error) error {
	if _, failed := errors.AsType[location.FetchError](err); failed || err == nil {
		return err
	}
	bad := &InputError{Source: c.Aliases, Reason: err.Error()}
	if inLine, ok := errors.AsType[*codec.Error](err); ok {
		bad.Position = inLine.Line
	}
	return bad
}
