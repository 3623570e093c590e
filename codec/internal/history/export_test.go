package history

import "github.com/showdown/showdown/engine/deal"

// WatchAudits calls visit with each deal that is audited, until stop is called.
func WatchAudits(visit func(*deal.Outcome)) (stop func()) {
	addRows := deals.addRows
	deals.addRows = func(r *Recorder) {
		visit(&r.outcome)
		addRows(r)
	}
	return func() { deals.addRows = addRows }
}
