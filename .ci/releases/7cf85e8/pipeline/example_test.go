package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline"
)

func ExampleRank() {
	summary, err := pipeline.Rank(context.Background(), pipeline.Config{
		Inputs: []string{"../docs/examples/hands.txt"},
		Format: "csv",
		Top:    2,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Written, "of", summary.Ranked)
	// Output:
	// place,name,hand,category,class
	// 1,Zed,10JQKA,royal-straight,1
	// 2,dev,A2345,straight,10
	// 2 of 8
}

func ExampleReaderSource() {
	hands := strings.NewReader("amy 555K2\nbo 555Q\n")
	_, err := pipeline.Rank(context.Background(), pipeline.Config{
		Sources: []pipeline.Source{pipeline.ReaderSource("upload", hands)},
		Sink:    pipeline.WriterSink(os.Stdout),
	})
	if bad, ok := errors.AsType[*pipeline.InputError](err); ok {
		fmt.Println("line", bad.Position, "-", bad.Reason)
	}
	// Output: line 2 - a suitless hand has 5 cards, not 4
}

func ExampleRows() {
	board, _ := engine.ParseCards("Ah 7h 7c 2h Kd")
	records := func(yield func(pipeline.Record, error) bool) {
		for seat, player := range [][2]string{{"amy", "9s8s"}, {"bo", "QhJh"}, {"cy", "AsAd"}} {
			hole, err := engine.ParseCards(player[1])
			if !yield(pipeline.Record{Name: player[0], Hand: hole, Board: board, Columns: map[string]any{"seat": seat + 1}}, err) {
				return
			}
		}
	}
	config := pipeline.Config{Records: records, Columns: []string{"seat:number"}}
	for row, err := range pipeline.Rows(context.Background(), config) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.Place, row.Name, row.Category, row.Columns["seat"])
		if row.Place == 2 {
			break
		}
	}
	// Output:
	// 1 cy full-house 3
	// 2 bo flush 2
}

func ExampleUsageError() {
	_, err := pipeline.Rank(context.Background(), pipeline.Config{Ties: "random"})
	if wrong, ok := errors.AsType[*pipeline.UsageError](err); ok {
		fmt.Println(wrong.Field)
	}
	// Output: Ties
}
