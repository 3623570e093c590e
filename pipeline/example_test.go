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

func ExamplePlayerRows() {
	config := pipeline.Config{Inputs: []string{"../docs/examples/club"}, Where: []string{"deal == 2001"}}
	for player, err := range pipeline.PlayerRows(context.Background(), config) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(player.Position, player.Name, player.Net)
	}
	// Output:
	// BTN Amy 207
	// SB Bo -60
	// BB Cleo -150
	// CO Dev 0
}

func ExampleAuditRows() {
	config := pipeline.Config{Inputs: []string{"../docs/examples/club"}, All: true}
	for deal, err := range pipeline.AuditRows(context.Background(), config) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(deal.Deal, deal.Verdict)
	}
	// Output:
	// 2001 ok
	// 2002 wrong-winner
}

func ExampleScoredRows() {
	table := pipeline.ReaderSource("hands.csv", strings.NewReader("id,hand\n7,23457\n3,AAAAK\n"))
	for row, err := range pipeline.ScoredRows(context.Background(), pipeline.Config{Sources: []pipeline.Source{table}}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.Columns["id"], row.Category)
	}
	// Output:
	// 7 high-card
	// 3 four-of-a-kind
}
