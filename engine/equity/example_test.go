package equity_test

import (
	"context"
	"fmt"
	"log"

	"golang.org/x/sync/errgroup"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/equity"
)

func parse(texts ...string) (hands []equity.Range) {
	for _, text := range texts {
		hand, err := equity.ParseRange(text)
		if err != nil {
			log.Fatal(err)
		}
		hands = append(hands, hand)
	}
	return hands
}

func ExampleCalculate() {
	result, err := equity.Calculate(equity.Spot{Hands: parse("AhKh", "QsQd")})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f against %.4f, over %v deals\n", result.Shares[0].Equity, result.Shares[1].Equity, result.Deals)
	// Output: 0.4621 against 0.5379, over 1712304 deals
}

// The short stack has the best hand, and can win only the main pot.
func ExampleCalculate_sidePots() {
	board, _ := engine.ParseCards("2c 7d 9h 3s")
	result, err := equity.Calculate(equity.Spot{
		Hands: parse("AsAd", "KsKd", "QsQd"),
		Board: board,
		Pots:  []equity.Pot{{Amount: 42, Players: []int{0, 1, 2}}, {Amount: 84, Players: []int{1, 2}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, share := range result.Shares {
		fmt.Printf("%.2f\n", share.Mean)
	}
	// Output:
	// 38.00
	// 82.00
	// 6.00
}

func ExampleParseRange() {
	r, _ := equity.ParseRange("TT+, AQs+, JTo:0.2")
	_, err := equity.ParseRange("TT+, AAs")
	fmt.Println(r.Len())
	fmt.Println(err)
	// Output:
	// 50
	// "AAs" at character 6: a pair cannot be suited
}

func ExampleJob() {
	job, err := equity.NewJob(equity.Spot{Hands: parse("AA", "random")}, equity.Options{Exact: true})
	if err != nil {
		log.Fatal(err)
	}
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(4)
	for part := range job.Parts() {
		group.Go(func() error { return job.Count(ctx, part) })
	}
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f\n", job.Result().Shares[0].Equity)
	// Output: 0.8520
}
