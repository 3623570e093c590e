package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/showdown/showdown/pipeline"
)

// taskCommand serves cmd/showdown-spark. The step is the name of a command, which then
// tells the driver what to run, or else one of the tasks that it asks for.
func (a *app) taskCommand() *cobra.Command {
	var r rankFlags
	jobs := map[string]job{"rank": pipeline.Rank}
	for _, report := range pipeline.Reports() {
		jobs[report.Name] = report.Run
	}
	command := &cobra.Command{
		Use:    "task STEP [INPUT...]",
		Hidden: true,
		Args:   cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 1 && jobs[args[0]+" "+args[1]] != nil { // as in export players
				args = append([]string{args[0] + " " + args[1]}, args[2:]...)
			} else if args[0] == "export" {
				return errNoTable
			}
			config, err := r.parsed(args[1:])
			if err != nil {
				return err
			}
			if r.metricsAddr != "" {
				return usagef("--metrics-addr does not work on a cluster")
			}
			config.Logger, config.OwnsProcess = a.log, true
			if run := jobs[args[0]]; run != nil {
				config.Driver = struct {
					io.Reader
					io.Writer
				}{os.Stdin, os.Stdout}
				return a.run(command.Context(), run, config)
			}
			return pipeline.RunTask(command.Context(), config, args[0], os.Stdin, os.Stdout)
		},
	}
	r.register(command)
	addReportFlags(command.Flags(), &r.config, "--all", "--by", "--aliases", "--having", "--points", "--best")
	return command
}
