package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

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
