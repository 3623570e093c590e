// The fields of release 7cf85e8 that mirror flags. Written by .ci/record-release.
package pipeline_test

import (
	"time"

	"github.com/showdown/showdown/pipeline"
)

func _(c pipeline.Config) {
	_ = [][]string{c.Inputs}
	_ = []string{c.InputFormat}
	_ = []string{c.NameColumn}
	_ = []string{c.HandColumn}
	_ = []string{c.BoardColumn}
	_ = []string{c.Encoding}
	_ = []string{c.Quotes}
	_ = []string{c.Unnest}
	_ = []string{c.Sheet}
	_ = []bool{c.Follow}
	_ = []time.Duration{c.Interval}
	_ = []int{c.Keep}
	_ = []string{c.Listen}
	_ = []string{c.Rules}
	_ = [][]string{c.Where}
	_ = []string{c.AtLeast}
	_ = [][]string{c.Distinct}
	_ = []string{c.GroupBy}
	_ = []string{c.Window}
	_ = []string{c.TimeColumn}
	_ = []string{c.TimeZone}
	_ = []string{c.TimeFormat}
	_ = [][]string{c.TieBreak}
	_ = []bool{c.BestPerPlayer}
	_ = []bool{c.PerBlock}
	_ = []string{c.Ties}
	_ = []int64{c.Top}
	_ = []bool{c.WithTies}
	_ = []bool{c.All}
	_ = []string{c.By}
	_ = []string{c.Aliases}
	_ = []string{c.Output}
	_ = []string{c.Format}
	_ = [][]string{c.Columns}
	_ = [][]string{c.MessageKey}
	_ = []bool{c.NoFormulaGuard}
	_ = []string{c.OnError}
	_ = []string{c.MaxRejects}
	_ = []string{c.Rejects}
	_ = []string{c.Checkpoint}
	_ = []string{c.Summary}
	_ = []int64{c.Memory}
	_ = []bool{c.OwnsProcess}
	_ = []string{c.TmpDir}
	_ = []int{c.Workers}
}

func _(c pipeline.Kafka) {
	_ = []string{c.Group}
	_ = []bool{c.ExpectOffsets}
	_ = []string{c.Since}
	_ = []string{c.Until}
	_ = []bool{c.CreateTopic}
	_ = []time.Duration{c.Timeout}
	_ = []string{c.SASL, c.User, c.Password}
	_ = []string{c.SchemaRegistry}
	_ = []string{c.SchemaRegistryUser, c.SchemaRegistryPassword}
}
