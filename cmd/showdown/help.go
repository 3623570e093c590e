package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A helpGroup is a heading of the help, and the commands or flags below it.
type helpGroup struct{ title, names string }

var commandGroups = []helpGroup{
	{"Rank files and topics of hands", "rank score stats generate"},
	{"Read hand histories and tournaments", "results league standings audit export"},
	{"Weigh a hand or a spot", "equity explain rules"},
	{"Play at a card table", "deal beat"},
	{"Other commands", "help completion"},
}

// flagGroups follow the flags that are in none of them, which are a command's own. A name that ends with * stands for all that begin so.
var flagGroups = []helpGroup{
	{"Choosing rows", "where having at-least distinct best-per-player"},
	{"Order and groups", "by top with-ties ties tie-break group-by window time-column per-block"},
	{"Output", "output format columns title no-formula-guard"},
	{"Input", "input-format encoding name-column hand-column board-column quotes unnest sheet time-zone time-format"},
	{"Bad records", "on-error rejects max-rejects"},
	{"Live boards", "follow interval keep listen"},
	{"Resources and monitoring", "memory tmp-dir workers checkpoint summary metrics-addr allow-host"},
	{"Kafka", "kafka-* since until message-key create-topic partitions schema-registry*"},
	{"General", "help version quiet log-*"},
}

func (g helpGroup) has(name string) bool {
	return slices.ContainsFunc(strings.Fields(g.names), func(listed string) bool {
		prefix, isPrefix := strings.CutSuffix(listed, "*")
		return name == listed || isPrefix && strings.HasPrefix(name, prefix)
	})
}

// usage writes what follows a command's description.
func usage(command *cobra.Command) error {
	var text strings.Builder
	if command.HasAvailableSubCommands() && !command.Runnable() {
		fmt.Fprintf(&text, "Usage:\n  %s COMMAND\n", command.CommandPath())
	} else {
		fmt.Fprintf(&text, "Usage:\n  %s\n", command.UseLine())
	}
	if command.HasExample() {
		fmt.Fprintf(&text, "\nExamples:\n%s\n", command.Example)
	}
	listCommands(&text, command)
	listFlags(&text, command)
	if command.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "\nRun \"%s COMMAND --help\" for the flags of a command.\n", command.CommandPath())
	}
	_, err := fmt.Fprint(command.OutOrStderr(), text.String())
	return err
}

func listCommands(text *strings.Builder, parent *cobra.Command) {
	list := func(title string, commands []*cobra.Command) {
		if len(commands) > 0 {
			fmt.Fprintf(text, "\n%s:\n", title)
		}
		for _, command := range commands {
			fmt.Fprintf(text, "  %-11s %s\n", command.Name(), command.Short)
		}
	}
	rest := slices.DeleteFunc(slices.Clone(parent.Commands()), func(command *cobra.Command) bool { return command.Hidden })
	for _, group := range commandGroups {
		var commands []*cobra.Command
		for name := range strings.FieldsSeq(group.names) {
			if at := slices.IndexFunc(rest, func(command *cobra.Command) bool { return command.Name() == name }); at >= 0 {
				commands, rest = append(commands, rest[at]), slices.Delete(rest, at, at+1)
			}
		}
		list(group.title, commands)
	}
	list("Commands", rest)
}

func listFlags(text *strings.Builder, command *cobra.Command) {
	groups := append([]helpGroup{{title: "Flags"}}, flagGroups...)
	sets := make([]pflag.FlagSet, len(groups))
	add := func(flag *pflag.Flag) {
		set := &sets[max(0, slices.IndexFunc(groups, func(g helpGroup) bool { return g.has(flag.Name) }))]
		shown := *flag
		if flag.Value.Type() == "bool" { // The library would add [=true|false].
			shown.Value, shown.NoOptDefVal, shown.DefValue = switchValue{flag.Value}, "", ""
		}
		set.AddFlag(&shown)
	}
	command.LocalFlags().VisitAll(add)
	command.InheritedFlags().VisitAll(add)
	for i := range sets {
		if sets[i].HasAvailableFlags() {
			fmt.Fprintf(text, "\n%s:\n%s", groups[i].title, sets[i].FlagUsagesWrapped(helpWidth))
		}
	}
}

const helpWidth = 120

// A switchValue is shown as a flag that takes no value.
type switchValue struct{ pflag.Value }

func (switchValue) Type() string { return "" }
