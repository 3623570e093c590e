package location

import (
	"context"
	"io"
	"os"
)

// Stdio is the address of standard input and standard output.
const Stdio = "-"

var stdioScheme = scheme{
	name:      "stdio",
	owns:      func(address string) bool { return address == Stdio },
	openStore: func(env *Env, _ string) (Store, error) { return &stream{source: stdin{}, slow: env.Follow}, nil },
	create: func(ctx context.Context, env *Env, _, _ string) (Draft, error) {
		return standardDraft(ctx, os.Stdout, env.Durable), nil
	},
}

type stdin struct{}

func (stdin) Name() string { return "stdin" }

func (stdin) Open(context.Context) (io.ReadCloser, error) {
	info, statErr := os.Stdin.Stat()
	if statErr != nil || !info.Mode().IsRegular() {
		return io.NopCloser(os.Stdin), nil
	}
	position, err := os.Stdin.Seek(0, io.SeekCurrent)
	return io.NopCloser(&sizedFile{file: os.Stdin, size: info.Size(), position: position}), err
}
