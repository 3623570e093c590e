// Showdown ranks card hands in bulk. Run "showdown help" for its commands.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/showdown/showdown/pipeline"
)

func main() { os.Exit(run()) }

func run() int {
	// A closed pipe is then an error from Write, and we can clean up.
	signal.Ignore(syscall.SIGPIPE)
	ctx := cancelOnSignal()
	app := newApp()
	err := app.execute(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	code := exitCode(err)
	if code != exitDone && code != exitRejected {
		app.report(err)
	}
	return code
}

// The exit codes. 2 is left to a crash of the Go runtime.
const (
	exitDone     = 0
	exitFailed   = 1
	exitRejected = 3
	exitBadInput = 4
	exitUsage    = 64
)

// errRejected ends a ranking that is complete except for skipped records.
var errRejected = errors.New("some records were rejected")

func exitCode(err error) int {
	var (
		stop  interruption
		input *pipeline.InputError
		usage *pipeline.UsageError
	)
	switch {
	case err == nil, errors.Is(err, pipeline.ErrOutputClosed):
		return exitDone
	case errors.Is(err, errRejected):
		return exitRejected
	case errors.As(err, &stop):
		return stop.exitCode()
	case errors.As(err, &input):
		return exitBadInput
	case errors.As(err, &usage):
		return exitUsage
	}
	return exitFailed
}
