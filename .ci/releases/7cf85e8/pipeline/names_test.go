// The Go names that the docs of release 7cf85e8 show outside the examples.
package pipeline_test

import (
	"context"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline"
)

func _(rules *engine.Rules, hand engine.Hand) []engine.Class {
	return rules.AppendClasses([]engine.Class{rules.Evaluate(&hand)}, []engine.Hand{hand})
}

var (
	_ = []func(context.Context, pipeline.Config) (pipeline.Summary, error){pipeline.Rank, pipeline.Audit, pipeline.Standings}
	_ = []string{pipeline.UsageError{}.Field, pipeline.InputError{}.Field}
)
