package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/showdown/showdown/engine"
)

// byteSize is a flag such as 512MiB or 2G.
type byteSize int64

func (s *byteSize) Type() string { return "SIZE" }

func (s *byteSize) String() string {
	if *s == 0 {
		return ""
	}
	return humanize.IBytes(uint64(*s))
}

func (s *byteSize) Set(text string) error {
	// As with sort and docker, a bare M or G is binary.
	if strings.HasSuffix(strings.ToUpper(text), "M") || strings.HasSuffix(strings.ToUpper(text), "G") {
		text += "i"
	}
	size, err := humanize.ParseBytes(text)
	if err != nil {
		return usagef("expected a size such as 256MiB or 4GiB")
	}
	*s = byteSize(max(1, min(size, math.MaxInt64)))
	return nil
}

// A count is a flag that holds a decimal whole number. A leading 0 does not mean octal.
type count[T int | int64] struct {
	value *T
	least int64
}

func (count[T]) Type() string { return "N" }

func (c count[T]) String() string {
	if *c.value == 0 {
		return ""
	}
	return fmt.Sprint(*c.value)
}

func (c count[T]) Set(text string) error {
	value, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 10, 64)
	if err != nil || value < c.least {
		return fmt.Errorf("expected a whole number, %d or more", c.least)
	}
	*c.value = T(value)
	return nil
}

// A commaList is a flag whose repeats add to it. It stays one text, since only the
// input can tell a comma between names from a comma inside a name.
type commaList string

func (*commaList) Type() string { return "LIST" }

func (l *commaList) String() string { return string(*l) }

func (l *commaList) Set(text string) error {
	if *l != "" && text != "" {
		text = string(*l) + "," + text
	}
	*l = commaList(text)
	return nil
}

func variableOf(flag string) string {
	return "SHOWDOWN_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// flagsFromEnvironment sets each flag that was not typed from its SHOWDOWN_ variable.
func flagsFromEnvironment(command *cobra.Command) (err error) {
	flags := command.Flags()
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := variableOf(flag.Name)
		value := os.Getenv(variable)
		if value == "" || flag.Changed || flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil || err != nil {
			return
		}
		if flag.Annotations[typedKey] != nil || isForAnotherCommand(command, flag, value) {
			return
		}
		if err = flags.Set(flag.Name, value); err != nil {
			err = fmt.Errorf("%s: %w", variable, err)
		}
	})
	return err
}

const choicesKey, typedKey = "choices", "typed"

// onlyTyped keeps a flag from being set by its variable.
func onlyTyped(command *cobra.Command, flag string) {
	cobra.CheckErr(command.Flags().SetAnnotation(flag, typedKey, []string{}))
}

// setChoices gives the values of a flag, if the command has it, for the shell to complete.
func setChoices(command *cobra.Command, flag string, values ...string) {
	if command.Flags().SetAnnotation(flag, choicesKey, values) == nil {
		cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
	}
}

// isForAnotherCommand reports whether a variable's value is a choice only where
// another command has a flag of the same name, as "table" is for --format.
func isForAnotherCommand(command *cobra.Command, flag *pflag.Flag, value string) bool {
	allows := func(f *pflag.Flag) bool {
		return f != nil && slices.Contains(f.Annotations[choicesKey], strings.ToLower(value))
	}
	return flag.Annotations[choicesKey] != nil && !allows(flag) &&
		slices.ContainsFunc(command.Root().Commands(), func(other *cobra.Command) bool { return allows(other.Flags().Lookup(flag.Name)) })
}

func ruleNames() (names []string) {
	for _, rules := range engine.All() {
		names = append(names, rules.Name())
	}
	return names
}
