package pipeline

import (
	"context"
	"iter"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/plan"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// A Row is one of a ranking. The caller may keep it.
type Row struct {
	Place    int64
	Name     string
	Class    engine.Class
	Category string
	// Columns has the columns of the output, each as its type says: a string, an
	// [encoding/json.Number], a bool, a [time.Time], an [encoding/json.RawMessage]
	// for a list or an object, or nil. A column of the input is a string unless Config.Columns
	// gives it a type, as in "stake:number".
	Columns map[string]any
}

// Rows is [Rank] with the rows yielded in order, in place of an Output or a Sink.
// An error is the last thing yielded. Bad records that are skipped are none: Config.Progress counts them.
//
// Leaving the loop early stops the job, and returns once it has cleaned up. Only a
// loop that reaches the end commits offsets or clears a Checkpoint.
func Rows(ctx context.Context, config Config) iter.Seq2[Row, error] {
	return rowsOf(ctx, config, nil, func(row sink.Row) (Row, error) { return Row(row), nil })
}

// A ScoredRow is a row of the input, with its class.
type ScoredRow struct {
	Class    engine.Class
	Category string
	// Columns is as in [Row].
	Columns map[string]any
}

// ScoredRows is [Score] with the rows yielded in order, as by [Rows].
func ScoredRows(ctx context.Context, config Config) iter.Seq2[ScoredRow, error] {
	return rowsOf(ctx, config, plan.Score, func(row sink.Row) (ScoredRow, error) { return ScoredRow{row.Class, row.Category, row.Columns}, nil })
}

// rowsOf takes no report for a ranking of hands.
func rowsOf[T any](ctx context.Context, config Config, report *query.Report, convert func(sink.Row) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		if config.Output != "" || config.Sink != nil || config.Follow || config.Driver != nil {
			yield(none, &UsageError{Reason: "a loop over rows takes no Output, Sink, Follow or Driver"})
			return
		}
		options := config.rankingOptions(report)
		options.Format = "jsonl" // it has every type of column
		ctx, stop := context.WithCancelCause(ctx)
		// With no buffer, the job's last, empty batch is taken only once the loop has seen every row.
		batches, done := make(chan []sink.Row), make(chan struct{})
		var err error
		go func() {
			defer close(done)
			defer close(batches)
			_, err = newJob(&config, options).rank(ctx, &destination{loop: sink.ToValues(func(batch []sink.Row) error {
				return flow.Send(ctx, batches, batch)
			})})
		}()
		defer func() {
			stop(ErrOutputClosed)
			<-done
		}()
		for batch := range batches {
			for _, row := range batch {
				if converted, err := convert(row); !yield(converted, err) || err != nil {
					return
				}
			}
		}
		if err != nil {
			yield(none, err)
		}
	}
}
