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

func ExampleBeat() {
	held, err := engine.ParseCards("Ad Qd Qd 4d Ks")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(engine.Beat(engine.NewCard(10, engine.Diamonds), held))
	// Output: [Qd Ad]
}
