package pipeline

import (
	"context"
	"iter"
	"time"

	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/report"
)

// In each of these rows, a field has the column that its tag names. A value that is not known is nil, "" or the zero time.

// DealKey begins each row about one deal.
type DealKey struct {
	Site string    `column:"site"`
	Deal string    `column:"deal"`
	Time time.Time `column:"time"`
}

// A DealRow is one deal.
type DealRow struct {
	DealKey
	Game       string       `column:"game"`
	Limit      string       `column:"limit"`
	Table      string       `column:"table"`
	Tournament string       `column:"tournament"`
	Stakes     string       `column:"stakes"`
	BigBlind   *deal.Amount `column:"big_blind"`
	Currency   string       `column:"currency"`
	Players    int          `column:"players"`
	Board      string       `column:"board"`
	Pot        *deal.Amount `column:"pot"`
	Rake       *deal.Amount `column:"rake"`
	AllIn      string       `column:"all_in"`
	Verdict    string       `column:"verdict"`
	// More has the columns of Config.Columns, GroupBy and Window that have no field, each as in [Row].
	More map[string]any
}

// A PlayerRow is one player in one deal.
type PlayerRow struct {
	DealKey
	Name     string       `column:"name"`
	Seat     *int         `column:"seat"`
	Position string       `column:"position"`
	Hero     *bool        `column:"hero"`
	Stack    *deal.Amount `column:"stack"`
	Hand     string       `column:"hand"`
	PutIn    deal.Amount  `column:"put_in"`
	Won      deal.Amount  `column:"won"`
	CashOut  deal.Amount  `column:"cash_out"`
	Net      deal.Amount  `column:"net"`
	Rake     *deal.Amount `column:"rake"`
	Showdown bool         `column:"showdown"`
	Beaten   *bool        `column:"beaten"`
	Equity   *float64     `column:"equity"`
	EVNet    deal.Amount  `column:"ev_net"`
	Luck     deal.Amount  `column:"luck"`
	VPIP     *bool        `column:"vpip"`
	PFR      *bool        `column:"pfr"`
	ThreeBet *bool        `column:"three_bet"`
	SawFlop  *bool        `column:"saw_flop"`
	// More is as in [DealRow].
	More map[string]any
}

// An ActionRow is one action of a deal.
type ActionRow struct {
	DealKey
	Step     int          `column:"step"`
	Street   string       `column:"street"`
	Name     string       `column:"name"`
	Action   string       `column:"action"`
	Amount   deal.Amount  `column:"amount"`
	To       *deal.Amount `column:"to"`
	IsAllIn  bool         `column:"is_all_in"`
	PotAfter deal.Amount  `column:"pot_after"`
	Cards    string       `column:"cards"`
	// More is as in [DealRow].
	More map[string]any
}

// An AuditRow is the verdict on one deal.
type AuditRow struct {
	DealKey
	Game    string `column:"game"`
	Verdict string `column:"verdict"`
	Detail  string `column:"detail"`
	// More is as in [DealRow].
	More map[string]any
}

// A StandingRow is one player's totals in one currency.
type StandingRow struct {
	Currency  string      `column:"currency"`
	Place     int         `column:"place"`
	Name      string      `column:"name"`
	Site      string      `column:"site"`
	Deals     int         `column:"deals"`
	Showdowns int         `column:"showdowns"`
	Wins      int         `column:"wins"`
	Net       deal.Amount `column:"net"`
	Best      string      `column:"best"`
	// More is as in [DealRow].
	More map[string]any
}

// A ResultRow is one entry in a tournament.
type ResultRow struct {
	Site       string       `column:"site"`
	Tournament string       `column:"tournament"`
	Time       time.Time    `column:"time"`
	Finish     *int         `column:"finish"`
	Name       string       `column:"name"`
	Entrants   *int         `column:"entrants"`
	BuyIn      *deal.Amount `column:"buy_in"`
	Prize      *deal.Amount `column:"prize"`
	Bounties   *deal.Amount `column:"bounties"`
	Knockouts  *float64     `column:"knockouts"`
	Currency   string       `column:"currency"`
	// More is as in [DealRow].
	More map[string]any
}

// A LeagueRow is one player's totals in a league.
type LeagueRow struct {
	Place       int          `column:"place"`
	Name        string       `column:"name"`
	Site        string       `column:"site"`
	Tournaments int          `column:"tournaments"`
	Titles      *int         `column:"titles"`
	Cashes      *int         `column:"cashes"`
	Points      *deal.Amount `column:"points"`
	// More is as in [DealRow].
	More map[string]any
}

// DealRows is [Export] of the deals, with the rows yielded in order as by [Rows].
func DealRows(ctx context.Context, config Config) iter.Seq2[DealRow, error] {
	return structsOf[DealRow](ctx, config, report.Deals)
}

// PlayerRows is [Export] of the players, with the rows yielded in order as by [Rows].
func PlayerRows(ctx context.Context, config Config) iter.Seq2[PlayerRow, error] {
	return structsOf[PlayerRow](ctx, config, report.Players)
}

// ActionRows is [Export] of the actions, with the rows yielded in order as by [Rows].
func ActionRows(ctx context.Context, config Config) iter.Seq2[ActionRow, error] {
	return structsOf[ActionRow](ctx, config, report.Actions)
}

// AuditRows is [Audit], with the rows yielded in order as by [Rows].
func AuditRows(ctx context.Context, config Config) iter.Seq2[AuditRow, error] {
	return structsOf[AuditRow](ctx, config, report.Audit)
}

// StandingRows is [Standings], with the rows yielded in order as by [Rows].
func StandingRows(ctx context.Context, config Config) iter.Seq2[StandingRow, error] {
	return structsOf[StandingRow](ctx, config, report.Standings)
}

// ResultRows is [Results], with the rows yielded in order as by [Rows].
func ResultRows(ctx context.Context, config Config) iter.Seq2[ResultRow, error] {
	return structsOf[ResultRow](ctx, config, report.Results)
}

// LeagueRows is [League], with the rows yielded in order as by [Rows].
func LeagueRows(ctx context.Context, config Config) iter.Seq2[LeagueRow, error] {
	return structsOf[LeagueRow](ctx, config, report.League)
}
