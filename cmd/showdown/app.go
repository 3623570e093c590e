package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/showdown/showdown/cmd/showdown/internal/terminal"
	"github.com/showdown/showdown/pipeline"
)

// app is what the commands share.
type app struct {
	root *cobra.Command
	// started is set once the command line has been accepted.
	started bool

	logLevel  string
	logFormat string
	quiet     bool
	log       zerolog.Logger
	status    *terminal.Status
}

func newApp() *app {
	a := &app{status: terminal.NewStatus(os.Stderr)}
	a.root = &cobra.Command{
		Use:   "showdown",
		Short: "Rank card hands in bulk",
		Long:  "Rank card hands in bulk, and the players of hand histories and tournaments.\n\nAny flag can also come from a variable: --tmp-dir from SHOWDOWN_TMP_DIR, and so on.",
		Example: `  showdown generate -n 1000000 -o hands.txt
  showdown rank --top 10 --format table hands.txt
  showdown league tournaments/
  showdown equity AhKh 'QQ+,AKs'`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.setUp,
	}
	a.root.SetUsageFunc(usage)
	flags := a.root.PersistentFlags()
	flags.StringVar(&a.logLevel, "log-level", "warn", "least `LEVEL` to log: debug, info, warn or error")
	flags.StringVar(&a.logFormat, "log-format", "console", "`FORMAT` of the log on standard error: console or json")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "show no progress and no warnings")
	a.root.AddCommand(a.rankCommand(), a.scoreCommand())
	a.root.AddCommand(a.reportCommands()...)
	a.root.AddCommand(a.equityCommand(), a.statsCommand(), explainCommand(), rulesCommand(), a.generateCommand(), dealCommand(), beatCommand(), a.taskCommand())
	for _, command := range commandsBelow(a.root) {
		rules := ruleNames()
		if command.Name() == "rank" || command.Name() == "task" {
			rules = append(rules, "auto")
		}
		setChoices(command, "rules", rules...)
		setChoices(command, "ties", "competition", "dense", "ordinal")
		setChoices(command, "quotes", "doubled", "backslash", "none")
		setChoices(command, "on-error", "fail", "skip")
	}
	return a
}

func commandsBelow(parent *cobra.Command) (all []*cobra.Command) {
	for _, command := range parent.Commands() {
		all = append(append(all, command), commandsBelow(command)...)
	}
	return all
}

func (a *app) execute(ctx context.Context) error {
	command, err := a.root.ExecuteContextC(ctx)
	a.status.Clear()
	if err != nil && !a.started {
		return usagef("%v (see %s --help)", err, command.CommandPath())
	}
	return err
}

func (a *app) setUp(command *cobra.Command, _ []string) error {
	if err := flagsFromEnvironment(command); err != nil {
		return err
	}
	a.logFormat = strings.ToLower(a.logFormat)
	level, err := zerolog.ParseLevel(a.logLevel)
	if err != nil || level == zerolog.NoLevel {
		return fmt.Errorf("--log-level %q: choose from debug, info, warn, error", a.logLevel)
	}
	if a.quiet {
		level = zerolog.ErrorLevel
	}
	var out io.Writer = a.status
	switch a.logFormat {
	case "console":
		out = zerolog.ConsoleWriter{
			Out: terminal.Escaping(out), NoColor: true, PartsExclude: []string{zerolog.TimestampFieldName},
			FormatLevel: func(level any) string { return fmt.Sprint(cmp.Or(level, "showdown"), ":") },
		}
	case "json":
	default:
		return fmt.Errorf("--log-format %q: choose console or json", a.logFormat)
	}
	a.log = zerolog.New(out).Level(level).With().Timestamp().Logger()
	a.started = true
	return nil
}

// reportError shows the error that ends the program. A fault in the input begins
// with FILE:LINE, for editors to jump to.
func (a *app) reportError(err error) {
	if a.logFormat == "json" {
		log := zerolog.New(os.Stderr).With().Timestamp().Logger()
		log.Error().Int("exit", exitCode(err)).Msg(err.Error())
		return
	}
	prefix := "showdown: "
	if exitCode(err) == exitBadInput {
		prefix = ""
	}
	_, _ = fmt.Fprintf(terminal.Escaping(os.Stderr), "%s%v\n", prefix, err)
}

// progress returns the callback that draws the progress bar, or nil for no bar.
func (a *app) progress() func(pipeline.Progress) {
	if a.quiet || a.logFormat == "json" || !terminal.Is(os.Stderr) {
		return nil
	}
	return func(p pipeline.Progress) {
		unit := "records"
		if p.InBytes {
			unit = terminal.Bytes
		} else if p.Phase == "equity" {
			unit = "parts"
		}
		a.status.Show(p.Phase, p.Done, p.Total, unit)
	}
}

func usagef(format string, args ...any) error {
	return &pipeline.UsageError{Reason: fmt.Sprintf(format, args...)}
}

// show writes to standard output.
func show(text string) error {
	_, err := os.Stdout.WriteString(text)
	return mapClosedPipe(err)
}

// mapClosedPipe turns a broken pipe into ErrOutputClosed, which is not a failure:
// the reader, such as head, wants no more output.
func mapClosedPipe(err error) error {
	if errors.Is(err, syscall.EPIPE) {
		return pipeline.ErrOutputClosed
	}
	return err
}

// release is set by the linker in a release build.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
