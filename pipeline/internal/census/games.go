package census

import (
	"context"
	"sync"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A Game is the hands under one rule set.
type Game struct {
	Counter
	Rules      *engine.Rules
	Categories map[string]int64
}

// Games is a collector that all workers share. It counts the hands of each rule set apart, for
// records whose group is the name of their rules.
type Games struct {
	classes *query.Classes
	mu      sync.Mutex
	byRules map[string]*Game
}

// NewGames returns one that has counted nothing.
func NewGames(classes *query.Classes) *Games {
	g := &Games{classes: classes, byRules: make(map[string]*Game)}
	for _, rules := range engine.All() {
		g.byRules[rules.Name()] = &Game{Rules: rules, Categories: make(map[string]int64)}
	}
	return g
}

func (g *Games) Add(_ context.Context, batch *key.Batch) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, r := range batch.AppendRecords(nil, batch.Rows) {
		game := g.byRules[string(r.Group)]
		game.Categories[g.classes.Category(r.Class)]++
		game.addRecord(&r)
	}
	return nil
}

func (*Games) Flush(context.Context) error { return nil }

// First returns the first game that has hands, in the order of [engine.All], and the names of
// the other rules that have some. If none has, it returns the game of the fallback rules.
func (g *Games) First(fallback *engine.Rules) (first *Game, others []string) {
	var found []string
	for _, rules := range engine.All() {
		if len(g.byRules[rules.Name()].Categories) > 0 {
			found = append(found, rules.Name())
		}
	}
	if found == nil {
		return g.byRules[fallback.Name()], nil
	}
	return g.byRules[found[0]], found[1:]
}
