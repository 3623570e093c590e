package ingest

import (
	"context"
	"io"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/location"
)

// ReadSideFile passes on the content of an object that is no input, such as a list of aliases.
func ReadSideFile(ctx context.Context, env *location.Env, address string, read func(io.Reader) error) error {
	unpruned := *env
	unpruned.Excludes, unpruned.Written, unpruned.SideFile = nil, nil, true
	file, err := location.OpenInputs(ctx, &unpruned, []string{address}, nil)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Each(func(_ int, object location.Object) error {
		content, done, err := object.Open(ctx, env.Memory, new(atomic.Int64))
		if err != nil {
			return WithSource(address, err)
		}
		defer done()
		return read(content)
	})
}
