package location

import (
	"cmp"
	"context"
	"io"
	"os"
	"sync/atomic"
)

// Stdio is the address of standard input and standard output.
const Stdio = "-"

var stdioScheme = scheme{
	name:      "stdio",
	owns:      func(address string) bool { return address == Stdio },
	openStore: openStdin,
	create: func(ctx context.Context, env *Env, _, _ string) (Draft, error) {
		return standardDraft(ctx, os.Stdout, env.Durable), nil
	},
}

// openStdin gives the stream the id of the file or pipe behind it, which may also be named as an input.
func openStdin(env *Env, _ string, _ bool) (Store, error) {
	id := ""
	if info, err := os.Stdin.Stat(); err == nil {
		id = fileID(os.Stdin.Name(), info)
	}
	return &stream{name: "stdin", open: readStdin, id: cmp.Or(id, Stdio), slow: env.Follow}, env.refuseTableAbove(os.Stdin.Name())
}

func readStdin(ctx context.Context) (io.ReadCloser, error) {
	info, statErr := os.Stdin.Stat()
	if statErr != nil || !info.Mode().IsRegular() {
		return io.NopCloser(os.Stdin), nil
	}
	position, err := os.Stdin.Seek(0, io.SeekCurrent)
	return io.NopCloser(&meteredFile{meteredReader{ctx, os.Stdin, new(atomic.Int64)}, os.Stdin, info.Size(), position}), err
}
