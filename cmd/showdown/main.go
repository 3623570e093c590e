// Showdown ranks card hands in bulk. Run "showdown help" for its commands.
//
// This package handles flags, signals, progress and exit codes, and leaves the work
// to the pipeline and engine packages. Results go to standard output and everything
// else to standard error. A command returns an error, and exitCode maps it to the
// exit status.
//
// Read main.go, signals.go and app.go first, then the shared flags in flags.go,
// kafka.go and rankflags.go, then the files of the commands in any order.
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
	// With SIGPIPE ignored, a closed pipe is an error from Write, so cleanup still runs.
	signal.Ignore(syscall.SIGPIPE)
	ctx := cancelOnSignal()
	app := newApp()
	err := app.execute(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	code := exitCode(err)
	if code != exitDone && code != exitRejected && code != exitWrong {
		app.reportError(err)
	}
	return code
}

// The exit codes. 2 is unused, because the Go runtime exits with it on a crash.
const (
	exitDone     = 0
	exitFailed   = 1
	exitRejected = 3
	exitBadInput = 4
	exitWrong    = 5
	exitUsage    = 64
)

// errRejected ends a ranking that is complete except for skipped records.
var errRejected = errors.New("some records were rejected")

func exitCode(err error) int {
	var stop signalError
	switch {
	case err == nil, errors.Is(err, pipeline.ErrOutputClosed):
		return exitDone
	case errors.Is(err, errRejected):
		return exitRejected
	case errors.Is(err, errWrongPayout):
		return exitWrong
	case errors.As(err, &stop):
		return stop.exitCode()
	case errors.As(err, new(*pipeline.InputError)):
		return exitBadInput
	case errors.As(err, new(*pipeline.UsageError)):
		return exitUsage
	}
	return exitFailed
}
