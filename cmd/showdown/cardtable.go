package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/showdown/showdown/cmd/showdown/internal/cardtable"
	"github.com/showdown/showdown/pipeline"
)

func dealCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "deal [FILE]",
		Short: "Deal a deck to four seats, and show the sorted hands",
		Long: `Deal a deck to four seats, and show the sorted hands.

The input is the dealer's seat (N, E, S or W), then 52 cards such as HK or C2.
It may hold many deals, and may end with #.`,
		Example: `  showdown deal docs/examples/deal.txt
  showdown deal --format pbn docs/examples/deal.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			style, ok := cardtable.Styles[strings.ToLower(format)]
			if !ok {
				return usagef("--format %q: choose from cards, compact, pbn", format)
			}
			return runOnInput(command.Context(), args, style.Deal)
		},
	}
	command.Flags().StringVar(&format, "format", "cards", "output `FORMAT`: cards, compact or pbn")
	setChoices(command, "format", slices.Sorted(maps.Keys(cardtable.Styles))...)
	return command
}

func beatCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "beat [FILE]",
		Short: "Find the held cards that beat a lead",
		Long: `Count the different held cards that beat a lead, and show the lowest.

The input is the card led as SUIT VALUE (s, h, c or d; 1 to 13, where 1 is the ace
and highest), a count, and that many cards held. It may hold many rounds.`,
		Example: `  echo "d 10  3  d 1  d 12  s 13" | showdown beat`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return runOnInput(command.Context(), args, cardtable.Beat)
		},
	}
}

// runOnInput calls work with the file in args, or standard input, and with standard output.
func runOnInput(ctx context.Context, args []string, work func(*bufio.Writer, io.Reader) error) error {
	name, in := "stdin", os.Stdin
	if len(args) == 1 && args[0] != "-" {
		if scheme := pipeline.Scheme(args[0]); scheme != "" {
			return &pipeline.InputError{Source: scheme + "…", Reason: "this command reads only a file or standard input"}
		}
		file, err := os.Open(args[0])
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			return &pipeline.InputError{Source: args[0], Reason: pathErr.Err.Error()}
		}
		defer file.Close()
		name, in = args[0], file
	}
	done := make(chan error, 1)
	go func() {
		out := bufio.NewWriter(os.Stdout)
		done <- errors.Join(work(out, in), out.Flush())
	}()
	select {
	case <-ctx.Done(): // the read of a terminal cannot be interrupted
		return context.Cause(ctx)
	case err := <-done:
		if fault, ok := errors.AsType[*pipeline.InputError](err); ok {
			fault.Source = name
			return fault
		}
		if errors.Is(err, syscall.EISDIR) {
			return &pipeline.InputError{Source: name, Reason: "that is a folder"}
		}
		return mapClosedPipe(err)
	}
}
