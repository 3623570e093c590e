package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline"
)

func explainCommand() *cobra.Command {
	var rulesName, board string
	command := &cobra.Command{
		Use:   "explain HAND [HAND]",
		Short: "Say what a hand is, or which of two wins and why",
		Example: `  showdown explain 555QJ 555K2
  showdown explain --rules holdem --board QdJd9dKc6d Qc7d 5dAh
  showdown explain --rules omaha 'AhKc7d2s|QhJh9h4h3c'`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(_ *cobra.Command, hands []string) error {
			rules, err := engine.Lookup(cmp.Or(rulesName, "suitless"))
			if err != nil {
				return usagef("--rules: %v", err)
			}
			if rulesName != "" {
				rules = rules.IgnoringSuits()
			}
			text, err := explain(rules, hands, board)
			if err != nil {
				return err
			}
			return show(text)
		},
	}
	command.Flags().StringVar(&rulesName, "rules", "", "`NAME` of the rule set; see showdown rules (default suitless)")
	command.Flags().StringVar(&board, "board", "", "`CARDS` on the board, for hands that bring none behind a |")
	return command
}

func explain(rules *engine.Rules, hands []string, sharedBoard string) (string, error) {
	var paragraphs, spelled []string
	var classes []engine.Class
	for _, typed := range hands {
		hole, board, _ := strings.Cut(typed, "|")
		hand, err := rules.Parse([]byte(hole), []byte(cmp.Or(board, sharedBoard)))
		if errors.Is(err, engine.ErrSuited) {
			err = fmt.Errorf("%w: choose a game with --rules, such as holdem", err)
		}
		if err != nil {
			return "", &pipeline.InputError{Source: fmt.Sprintf("%.80q", typed), Reason: err.Error()}
		}
		class := rules.Evaluate(&hand)
		name := strings.TrimSuffix(fmt.Sprintf("%s|%s", hand.AppendHole(nil), hand.AppendBoard(nil)), "|")
		classes, spelled = append(classes, class), append(spelled, name)
		paragraphs = append(paragraphs, fmt.Sprintf("%s\n  %s\n  category  %s\n  best      %s\n  class     %d of %d\n",
			name, rules.Describe(class), rules.Category(class), cmp.Or(string(rules.AppendBest(nil, &hand)), "none"), class, rules.Classes()))
	}
	switch {
	case len(classes) == 1:
	case classes[0] == classes[1]:
		paragraphs = append(paragraphs, "The hands tie.\n")
	case classes[0] < classes[1]:
		paragraphs = append(paragraphs, fmt.Sprintf("The first hand, %s, wins: %s.\n", spelled[0], rules.Decider(classes[0], classes[1])))
	default:
		paragraphs = append(paragraphs, fmt.Sprintf("The second hand, %s, wins: %s.\n", spelled[1], rules.Decider(classes[0], classes[1])))
	}
	return strings.Join(paragraphs, "\n"), nil
}

func rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "List the rule sets",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			var text strings.Builder
			for _, rules := range engine.All() {
				fmt.Fprintf(&text, "%-16s %s\n", rules.Name(), rules.Summary())
			}
			return show(text.String())
		},
	}
}
