package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// An interruption is the cause of a context that a signal ended.
type interruption syscall.Signal

func (interruption) Error() string   { return "interrupted" }
func (i interruption) exitCode() int { return 128 + int(i) }

// stopGrace bounds a clean stop, which a write to a stalled pipe could hold up.
const stopGrace = 5 * time.Second

// cancelOnSignal returns a context that the first SIGINT or SIGTERM ends. The
// second ends the process.
func cancelOnSignal() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		first, _ := (<-signals).(syscall.Signal)
		cancel(interruption(first))
		select {
		case <-signals:
		case <-time.After(stopGrace):
		}
		os.Exit(interruption(first).exitCode())
	}()
	return ctx
}
