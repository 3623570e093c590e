package engine_test

import (
	"fmt"
	"log"

	"github.com/showdown/showdown/engine"
)

func ExampleRules_Score() {
	rules, err := engine.Lookup("suitless")
	if err != nil {
		log.Fatal(err)
	}
	for _, hand := range []string{"10JQKA", "KKKKQ"} {
		class, err := rules.Score([]byte(hand), nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(hand, class, rules.Category(class))
	}
	// Output:
	// 10JQKA 1 royal-straight
	// KKKKQ 11 four-of-a-kind
}

func ExampleRules_NewHand() {
	rules, err := engine.Lookup("holdem")
	if err != nil {
		log.Fatal(err)
	}
	board, err := engine.ParseCards("Ah 7h 7c 2h Kd")
	if err != nil {
		log.Fatal(err)
	}
	var hands []engine.Hand
	for _, suit := range []engine.Suit{engine.Hearts, engine.Spades} {
		hand, err := rules.NewHand([]engine.Card{engine.NewCard(9, suit), engine.NewCard(8, suit)}, board)
		if err != nil {
			log.Fatal(err)
		}
		hands = append(hands, hand)
	}
	for _, class := range rules.AppendClasses(nil, hands) {
		fmt.Println(rules.Category(class))
	}
	// Output:
	// flush
	// pair
}

func ExampleBeat() {
	held, err := engine.ParseCards("Ad Qd Qd 4d Ks")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(engine.Beat(engine.NewCard(10, engine.Diamonds), held))
	// Output: [Qd Ad]
}
