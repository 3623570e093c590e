package results

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/where"
)

// A scorer gives rows their points.
type scorer struct {
	formula *where.Formula // nil for the default
	columns []filler       // of the formula
	rows    column.Selection
}

func newScorer(formula *where.Formula, all []*tableColumn) *scorer {
	s := &scorer{formula: formula}
	for i := 0; formula != nil && i < len(formula.Columns); i++ {
		s.columns = append(s.columns, named(all, formula.Columns[i]).newFiller())
	}
	return s
}

// score replaces the points that a table states, which the formula can name.
func (s *scorer) score(rows []row) error {
	if s.formula == nil {
		for i := range rows {
			rows[i].Points = usualPoints(&rows[i])
		}
		return nil
	}
	s.rows = s.rows.All(len(rows))
	texts, cells := make([]*column.Text, len(s.columns)), make([][]byte, len(s.columns))
	for i, c := range s.columns {
		c.Reset()
		c.add(rows)
		texts[i] = c.Text(s.rows)
	}
	for i := range rows {
		for at, text := range texts {
			cells[at] = text.At(i)
		}
		number, err := s.formula.Of(cells)
		if rows[i].Points = (deal.Figure{}); number != nil && err == nil {
			rows[i].Points, err = inCents(number)
		}
		if err != nil {
			return rows[i].fault(fmt.Errorf("--points: %w", err), "Points")
		}
	}
	return nil
}

// usualPoints is 10 * sqrt(entrants / finish), unless a table states the points.
func usualPoints(r *row) deal.Figure {
	if r.Points.Stated || r.Finish == 0 || r.Entrants == 0 {
		return r.Points
	}
	return deal.Figure{Amount: deal.Cent * deal.Amount(math.Round(1000*math.Sqrt(float64(r.Entrants)/float64(r.Finish)))), Stated: true}
}

// inCents rounds a half away from zero.
func inCents(number *big.Rat) (deal.Figure, error) {
	amount, err := deal.ParseAmount(number.FloatString(2))
	if err != nil || amount > deal.MaxAmount || amount < -deal.MaxAmount {
		return deal.Figure{}, errors.New("the points are beyond the limit of 10 trillion")
	}
	return deal.Figure{Amount: amount, Stated: true}, nil
}
